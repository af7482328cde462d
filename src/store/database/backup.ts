// A backup is JSON Lines: a header, each table's rows in chunks, and an end marker. The format is the same for
// PostgreSQL and the embedded database.
import type pg from "pg";
import type { Settings } from "../../common/config.js";
import { ApiError } from "../../common/errors.js";
import { getJournalPath } from "../journal/journal-file.js";
import { RestoredJournal } from "../journal/restored-journal.js";
import { withConnection } from "./connection.js";
import { applyMigrations, listAppliedMigrations, type MigrationId } from "./migrations.js";

const BACKUP_FORMAT = "keywitness-backup-1";
/** A row can be several megabytes, and a chunk must fit in one string. */
const ROWS_PER_CHUNK = 50;

/** When and where a backup was written. One from release 0.1 has neither field. */
export interface BackupOrigin {
  createdAt?: string;
  journalFile?: string;
}

/** Runs in the transaction of a restore, after all rows and migrations. */
type JournalImporter<Outcome> = (journal: RestoredJournal, origin: BackupOrigin) => Promise<Outcome>;

/** The header has `format`, `migrations` and the origin, a chunk has `table` and `rows`, and the end marker has `end`. */
interface Line extends BackupOrigin {
  format?: string;
  migrations?: MigrationId[];
  table?: string;
  /** A JSON array, kept as the text that the database produced, so that no number or timestamp loses precision. */
  rows?: string;
  end?: true;
}

interface Table {
  name: string;
  /** The other tables that its foreign keys reference. */
  parents: string[];
  /** The columns whose foreign key references this same table. */
  selfReferences: string[];
}

type TableProgressListener = (dumpedTableCount: number, tableCount: number) => void;

/** Prisma's tables are capitalized. The others are the migration history and, if it shares the schema, the job queue. */
const LIST_TABLES_SQL = `
  SELECT t.relname AS name,
    array(SELECT p.relname::text FROM pg_constraint c JOIN pg_class p ON p.oid = c.confrelid
      WHERE c.conrelid = t.oid AND c.confrelid <> t.oid) AS parents,
    array(SELECT a.attname::text FROM pg_constraint c JOIN pg_attribute a ON a.attrelid = t.oid AND a.attnum = c.conkey[1]
      WHERE c.conrelid = t.oid AND c.confrelid = t.oid) AS "selfReferences"
  FROM pg_class t
  WHERE t.relkind = 'r' AND t.relnamespace = current_schema()::regnamespace AND t.relname ~ '^[A-Z]'
  ORDER BY 1`;

const LIST_SERIAL_COLUMNS_SQL = `
  SELECT table_name AS table, column_name AS column FROM information_schema.columns
  WHERE table_schema = current_schema() AND column_default LIKE 'nextval%'`;

/** Lists the tables in topological order: each follows the tables that it references. */
async function listTablesInOrder(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(LIST_TABLES_SQL);
  const ordered = new Set<Table>();
  const visitTable = (table: Table): void => {
    for (const parent of rows.filter(({ name }) => table.parents.includes(name))) visitTable(parent);
    ordered.add(table);
  };
  rows.forEach(visitTable);
  return [...ordered];
}

function formatLine(line: Line): string {
  return `${JSON.stringify(line)}\n`;
}

async function* generateBackupLines(
  client: pg.Client,
  settings: Settings,
  onProgress: TableProgressListener,
): AsyncGenerator<string> {
  await client.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
  const origin = { createdAt: new Date().toISOString(), journalFile: getJournalPath(settings) };
  yield formatLine({ format: BACKUP_FORMAT, migrations: await listAppliedMigrations(client), ...origin });
  const tables = await listTablesInOrder(client);
  for (const [index, { name, selfReferences }] of tables.entries()) {
    // A row must be restored before the rows that reference it.
    const orderBy = selfReferences.map((column) => `ORDER BY ${client.escapeIdentifier(column)} NULLS FIRST`).join();
    await client.query(
      `DECLARE dump CURSOR FOR SELECT row_to_json(t)::text AS row FROM ${client.escapeIdentifier(name)} t ${orderBy}`,
    );
    for (let isLastChunk = false; !isLastChunk;) {
      const { rows } = await client.query<{ row: string }>(`FETCH ${ROWS_PER_CHUNK} FROM dump`);
      isLastChunk = rows.length < ROWS_PER_CHUNK;
      if (rows.length > 0) yield formatLine({ table: name, rows: `[${rows.map(({ row }) => row).join()}]` });
    }
    await client.query("CLOSE dump");
    onProgress(index + 1, tables.length);
  }
  await client.query("COMMIT");
  yield formatLine({ end: true });
}

/** Passes the lines of a consistent snapshot of the database to `writeLines`. A server may be running. */
export async function dumpDatabase(
  settings: Settings,
  onProgress: TableProgressListener,
  writeLines: (lines: AsyncIterable<string>) => Promise<void>,
): Promise<void> {
  await withConnection(settings, "SHARED", (client) => writeLines(generateBackupLines(client, settings, onProgress)));
}

export function createCorruptBackupError(): ApiError {
  return new ApiError("BAD_USER_INPUT", "The file is damaged, or is not a Keywitness backup.");
}

function parseLine(text: string): Line {
  try {
    return JSON.parse(text);
  } catch {
    throw createCorruptBackupError();
  }
}

/** Sets each serial column's sequence to the largest restored value. */
async function advanceSequences(client: pg.Client): Promise<void> {
  for (const { table, column } of (await client.query(LIST_SERIAL_COLUMNS_SQL)).rows) {
    const quotedTable = client.escapeIdentifier(table);
    const quotedColumn = client.escapeIdentifier(column);
    await client.query(`SELECT setval(pg_get_serial_sequence($1, $2), max(${quotedColumn})) FROM ${quotedTable}`, [
      quotedTable,
      column,
    ]);
  }
}

/** The backup already has the rows that triggers wrote. Foreign keys stay enforced. */
async function setTriggerState(client: pg.Client, state: "ENABLE" | "DISABLE"): Promise<void> {
  for (const { name } of await listTablesInOrder(client)) {
    await client.query(`ALTER TABLE ${client.escapeIdentifier(name)} ${state} TRIGGER USER`);
  }
}

/** Creates the tables as they were when the backup was written, and fills them. */
async function loadBackupLines(client: pg.Client, lines: AsyncIterable<string>): Promise<BackupOrigin> {
  let header: Line | undefined;
  for await (const text of lines) {
    const line = parseLine(text);
    if (!header) {
      if (line.format !== BACKUP_FORMAT)
        throw new ApiError(
          "BAD_USER_INPUT",
          `The file is not a Keywitness backup: its format is not ${BACKUP_FORMAT}.`,
        );
      await applyMigrations(client, line.migrations ?? []);
      await setTriggerState(client, "DISABLE");
      header = line;
    } else if (line.end) {
      await setTriggerState(client, "ENABLE");
      await advanceSequences(client);
      return header;
    } else {
      const quotedTable = client.escapeIdentifier(line.table ?? "");
      await client.query(`INSERT INTO ${quotedTable} SELECT * FROM json_populate_recordset(NULL::${quotedTable}, $1)`, [
        line.rows,
      ]);
    }
  }
  throw new ApiError("BAD_USER_INPUT", "The backup is truncated: it has no end marker. Nothing was restored.");
}

/** Restores into a database that has no tables, and migrates it, in one transaction. */
export function restoreDatabase<Outcome>(
  settings: Settings,
  lines: AsyncIterable<string>,
  importJournal: JournalImporter<Outcome>,
): Promise<Outcome> {
  return withConnection(settings, "EXCLUSIVE", async (client) => {
    await client.query("BEGIN");
    // The migration `utc_times` must not apply this database's time zone to times that another one stored.
    // `pg` parses only ISO dates.
    await client.query("SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'");
    if ((await listTablesInOrder(client)).length > 0) {
      throw new ApiError(
        "CONFLICT",
        "This database is not empty. Restore into a new data directory or database, before its first start.",
      );
    }
    const origin = await loadBackupLines(client, lines);
    await applyMigrations(client);
    const outcome = await importJournal(new RestoredJournal(client), origin);
    await client.query("COMMIT");
    return outcome;
  });
}
