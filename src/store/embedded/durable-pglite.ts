import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { logUnexpectedError } from "../../common/errors.js";
import { CrashMonitor } from "./crash-monitor.js";
import { FILE_SYSTEM_HOOKS, syncPath } from "./file-system-hooks.js";
import { removeLeftoverFiles, rewriteUnzeroedTables, ZEROED_PAGES_MARKER } from "./leftover-files.js";

/** PGlite's defaults without `-F`, which disables fsync. A recycled log segment would keep its old content. */
const START_PARAMETERS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
  ...["-c", "fsync=on", "-c", "wal_sync_method=fsync", "-c", "wal_recycle=off"],
];

/** Initializes a temporary directory and then renames it, so that a crash never leaves a partial database. */
async function createCluster(directory: string, monitor: CrashMonitor): Promise<void> {
  const temporaryDirectory = `${directory}.new`;
  rmSync(temporaryDirectory, { recursive: true, force: true });
  await (await PGlite.create(temporaryDirectory, { onStderr: monitor.handleLogLine })).close();
  writeFileSync(join(temporaryDirectory, ZEROED_PAGES_MARKER), "");
  for (const entry of ["", ...readdirSync(temporaryDirectory, { recursive: true, encoding: "utf8" })])
    syncPath(join(temporaryDirectory, entry));
  renameSync(temporaryDirectory, directory);
  syncPath(dirname(directory));
}

/** Opens a PGlite that syncs each commit to disk, and writes no deleted row into the free space of a page. */
export async function openDurablePGlite(directory: string, onCrash: (cause: string) => never): Promise<PGlite> {
  const monitor = new CrashMonitor(onCrash);
  if (!existsSync(directory)) await createCluster(directory, monitor).catch(monitor.reportCrash);
  const database = await PGlite.create(directory, {
    startParams: START_PARAMETERS,
    onStderr: monitor.handleLogLine,
    extensions: { hooks: FILE_SYSTEM_HOOKS },
  }).catch(monitor.reportCrash);
  monitor.wrapMainLoop(database);
  await removeLeftoverFiles(database, directory);
  // This fails if the disk has no space for the copy of a table. The next start retries it.
  await rewriteUnzeroedTables(database, directory).catch(logUnexpectedError);
  return database;
}
