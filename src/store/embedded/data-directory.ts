import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, renameSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { tryLock } from "fs-native-extensions";
import { ApiError } from "../../common/errors.js";
import { logger } from "../../common/logger.js";
import { resolvePackagePath } from "../../common/paths.js";

export interface Endpoint {
  url: string;
  close(): Promise<void>;
}

/**
 * EXCLUSIVE requires the data directory's lock, and runs the database in this process. A server needs it, since it would
 * lose its database when another process exited. SHARED, for CLI commands, takes the lock if it is free, and
 * otherwise connects to the process that holds it.
 */
export type OpenMode = "EXCLUSIVE" | "SHARED";

/** A server waits for the previous server to exit. A command waits for a lock holder that is still starting. */
const LOCK_TIMEOUT_MS: Record<OpenMode, number> = { EXCLUSIVE: 3_000, SHARED: 60_000 };
const LOCK_RETRY_INTERVAL_MS = 100;
const OWNER_ONLY_MODES = { directory: 0o700, file: 0o600 };

/** No request can succeed without the database. Exiting releases the lock, and the next start runs crash recovery. */
function exitOnDatabaseCrash(dataDirectory: string, cause: string): never {
  console.error(
    `keywitness: The embedded database in ${dataDirectory} stopped: ${cause}. ` +
      "Check that its disk is working and has free space, then restart.",
  );
  process.exit(1);
}

/** Starts the database thread, and writes its connection URL to `urlFile` for other processes. */
async function startDatabaseThread(dataDirectory: string, urlFile: string, lockDescriptor: number): Promise<Endpoint> {
  rmSync(urlFile, { force: true });
  const worker = new Worker(resolvePackagePath("dist/store/embedded/worker.js"), {
    workerData: { directory: join(dataDirectory, "database"), logLevel: logger.level },
  });
  const handleCrash = ({ message }: Error): never => exitOnDatabaseCrash(dataDirectory, message);
  worker.on("error", handleCrash);
  const url = await new Promise<string>((resolve) => {
    worker.on("message", (message: { url: string } | Error) =>
      "url" in message ? resolve(message.url) : handleCrash(message),
    );
  });
  await writeFile(`${urlFile}.new`, url, { mode: OWNER_ONLY_MODES.file }).catch(handleCrash);
  renameSync(`${urlFile}.new`, urlFile);
  return {
    url,
    async close() {
      rmSync(urlFile, { force: true });
      worker.postMessage("close");
      await once(worker, "exit");
      closeSync(lockDescriptor);
    },
  };
}

/**
 * Opens the embedded database in `dataDirectory`. Two PGlite instances on one directory lose writes, so only the
 * process that holds the file lock runs one, and other processes connect to it. The operating system releases the
 * lock if that process crashes.
 */
export async function openEmbeddedDatabase(dataDirectory: string, mode: OpenMode): Promise<Endpoint> {
  mkdirSync(dataDirectory, { recursive: true, mode: OWNER_ONLY_MODES.directory });
  const urlFile = join(dataDirectory, "connection");
  const lockDescriptor = openSync(join(dataDirectory, "lock"), "a", OWNER_ONLY_MODES.file);
  const deadline = Date.now() + LOCK_TIMEOUT_MS[mode];
  while (Date.now() < deadline) {
    if (tryLock(lockDescriptor)) return startDatabaseThread(dataDirectory, urlFile, lockDescriptor);
    if (mode === "SHARED" && existsSync(urlFile)) {
      return { url: readFileSync(urlFile, "utf8"), close: async () => closeSync(lockDescriptor) };
    }
    await sleep(LOCK_RETRY_INTERVAL_MS);
  }
  closeSync(lockDescriptor);
  throw new ApiError(
    "CONFLICT",
    `Another Keywitness process holds ${dataDirectory}. Stop it, or set KEYWITNESS_DATA_DIR to another directory.`,
  );
}
