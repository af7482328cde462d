// Files that PostgreSQL no longer uses, but that may hold deleted data. These functions run before any client connects.
import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import { LIST_SCRUBBED_TABLES_SQL } from "./scrubber.js";

/** Exists in a cluster whose pages were all written through `zeroUnusedBytes`. */
export const ZEROED_PAGES_MARKER = "keywitness-zeroed-pages";
/** Lower numbers belong to the system catalogs. */
const MIN_USER_FILE_NUMBER = 16_384;
const WAL_SEGMENT_PATTERN = /^[0-9A-F]{24}$/;

const DESCRIBE_FILES_SQL = `SELECT pg_relation_filepath('pg_class') AS "catalogPath",
  pg_walfile_name(pg_current_wal_insert_lsn()) AS "currentSegment",
  array(SELECT pg_relation_filenode(oid)::text FROM pg_class) AS "fileNumbers"`;

interface FilesInUse {
  catalogPath: string;
  currentSegment: string;
  fileNumbers: (string | null)[];
}

/**
 * Removes the temporary files and the uncommitted tables and indexes that a crash left, and the log segments that
 * were recycled for future use with their old content.
 */
export async function removeLeftoverFiles(database: PGlite, directory: string): Promise<void> {
  const [{ catalogPath, currentSegment, fileNumbers }] = (await database.query<FilesInUse>(DESCRIBE_FILES_SQL)).rows;
  rmSync(join(directory, "base", "pgsql_tmp"), { recursive: true, force: true });
  const relationDirectory = join(directory, dirname(catalogPath));
  for (const name of readdirSync(relationDirectory)) {
    const fileNumber = parseInt(name);
    if (fileNumber >= MIN_USER_FILE_NUMBER && !fileNumbers.includes(String(fileNumber))) {
      rmSync(join(relationDirectory, name));
    }
  }
  for (const name of readdirSync(join(directory, "pg_wal"))) {
    if (WAL_SEGMENT_PATTERN.test(name) && name > currentSegment) rmSync(join(directory, "pg_wal", name));
  }
}

/** Rewrites each table of a cluster from release 0.1, once, since its pages keep deleted rows in their free space. */
export async function rewriteUnzeroedTables(database: PGlite, directory: string): Promise<void> {
  const markerPath = join(directory, ZEROED_PAGES_MARKER);
  if (existsSync(markerPath)) return;
  const { rows } = await database.query<{ name: string }>(LIST_SCRUBBED_TABLES_SQL);
  for (const name of [...rows.map((row) => row.name), "pg_statistic"]) await database.exec(`VACUUM FULL ${name}`);
  await database.exec("CHECKPOINT");
  writeFileSync(markerPath, "");
}
