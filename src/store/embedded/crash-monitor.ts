import type { PGlite } from "@electric-sql/pglite";

/** The exit status of the exception that PGlite throws to unwind from an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;
/** Emscripten's number for ENOSPC. Its file system errors have no message. */
const EMSCRIPTEN_ENOSPC = 51;

function describeError({ errno, message = `file error ${errno}` }: Partial<NodeJS.ErrnoException>): string {
  return errno === EMSCRIPTEN_ENOSPC ? "No space left on device" : message;
}

/**
 * Detects a fatal error in PostgreSQL, such as a failed write to the write-ahead log. PGlite swallows the exception
 * and keeps calling the aborted backend, so `onCrash` must terminate the thread.
 */
export class CrashMonitor {
  private fatalMessage: string | undefined;

  constructor(private readonly onCrash: (cause: string) => never) {}

  /** Keeps the last PANIC or FATAL message in PostgreSQL's log. Other lines may quote user data, and are discarded. */
  readonly handleLogLine = (line: string): boolean => {
    this.fatalMessage = /\b(?:PANIC|FATAL): +(.*)/.exec(line)?.[1] ?? this.fatalMessage;
    return true;
  };

  readonly reportCrash = (error: unknown): never => this.onCrash(this.fatalMessage ?? describeError(error as Error));

  /** Intercepts the backend's exceptions before PGlite does. */
  wrapMainLoop({ Module }: PGlite): void {
    const runMainLoopOnce = Module._PostgresMainLoopOnce;
    Module._PostgresMainLoopOnce = () => {
      try {
        runMainLoopOnce();
      } catch (error) {
        if ((error as { status?: number }).status !== SQL_ERROR_STATUS) this.reportCrash(error);
        throw error;
      }
    };
  }
}
