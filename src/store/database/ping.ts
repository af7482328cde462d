import { type Database, getClient } from "./client.js";

/** Runs an empty statement. Rejects if the database is unreachable. */
export async function pingDatabase(db: Database): Promise<void> {
  await getClient(db).$executeRaw`SELECT`;
}
