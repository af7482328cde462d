import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline as pipeStreams } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import split from "split2";
import type { Settings } from "../../common/config.js";
import { ApiError } from "../../common/errors.js";
import { createCorruptBackupError, dumpDatabase, restoreDatabase } from "../../store/database/backup.js";
import { openApp } from "../app.js";
import { replayJournal } from "../privacy/journal-replay.js";
import { importJournal, type JournalOptions, type JournalOutcome } from "./journal-import.js";

type ProgressListener = (completed: number, total: number) => void;

/** Writes a gzipped backup that only its owner can read. `path` doesn't exist until the backup is complete. */
export async function createBackup(settings: Settings, path: string, onProgress: ProgressListener): Promise<void> {
  if (existsSync(path)) throw new ApiError("CONFLICT", `${path} exists already.`);
  if (!settings.databaseUrl && !existsSync(settings.dataDirectory)) {
    throw new ApiError("NOT_FOUND", `There is no database in ${settings.dataDirectory}.`);
  }
  const temporaryPath = `${path}.partial`;
  try {
    await dumpDatabase(settings, onProgress, (lines) =>
      pipeline(lines, createGzip(), createWriteStream(temporaryPath, { mode: 0o600, flush: true })),
    );
    await rename(temporaryPath, path);
  } finally {
    await rm(temporaryPath, { force: true });
  }
}

async function* readBackupLines(path: string, onProgress: ProgressListener): AsyncGenerator<string> {
  const { size } = statSync(path);
  const file = createReadStream(path);
  // The callback can ignore errors: the pipeline destroys its last stream with them, so the loop below throws.
  const lines = pipeStreams(file, createGunzip(), split(), () => {}) as AsyncIterable<string>;
  try {
    for await (const line of lines) {
      onProgress(file.bytesRead, size);
      yield line;
    }
  } catch (error) {
    const isZlibError = (error as NodeJS.ErrnoException).code?.startsWith("Z_");
    throw isZlibError ? createCorruptBackupError() : error;
  }
}

/** Restores the backup, and then repeats the erasures, revocations and withdrawals that its journal has since. */
export async function restoreBackup(
  settings: Settings,
  path: string,
  options: JournalOptions,
  onProgress: ProgressListener,
): Promise<JournalOutcome> {
  const outcome = await restoreDatabase(settings, readBackupLines(path, onProgress), (journal, origin) =>
    importJournal(journal, origin, settings, options),
  );
  if (outcome.status === "APPLIED" && outcome.changeCount > 0) {
    const app = await openApp(settings, "SHARED");
    await replayJournal(app).finally(() => app.close());
  }
  return outcome;
}
