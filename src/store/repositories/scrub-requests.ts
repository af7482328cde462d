import { type Database, getClient } from "../database/client.js";

/** Call this in every transaction that deletes typing or a user's ID, so that a restart can't lose the request. */
export async function requestScrub(transaction: Database): Promise<void> {
  await getClient(transaction).$executeRaw`INSERT INTO "ScrubRequest" DEFAULT VALUES`;
}

export async function listScrubRequestIds(db: Database): Promise<number[]> {
  return (await getClient(db).scrubRequest.findMany()).map(({ id }) => id);
}

export async function deleteScrubRequests(db: Database, ids: readonly number[]): Promise<void> {
  await getClient(db).$executeRaw`DELETE FROM "ScrubRequest" WHERE id = ANY(${ids}::int[])`;
}

/** Returns the quoted names of Keywitness's tables, which are the capitalized ones. */
export async function listTableNames(db: Database): Promise<string[]> {
  const tables = await getClient(db).$queryRaw<{ name: string }[]>`
    SELECT quote_ident(tablename) AS name FROM pg_tables WHERE schemaname = current_schema() AND tablename ~ '^[A-Z]'`;
  return tables.map(({ name }) => name);
}

/**
 * Removes a table's deleted rows, index entries and sampled values. It blocks no read or write: truncation, which takes an
 * exclusive lock, is off. It skips a table that another process is vacuuming.
 */
export async function vacuumTable(db: Database, quotedName: string): Promise<void> {
  await getClient(db).$executeRawUnsafe(`VACUUM (ANALYZE, INDEX_CLEANUP ON, TRUNCATE OFF, SKIP_LOCKED) ${quotedName}`);
}
