import { type Database, getClient, toDatabase } from "./client.js";

export type { Database };

/** Commits if `work` resolves and rolls back if it rejects. `work` must use `transaction`, never `db`. */
export function runTransaction<Result>(
  db: Database,
  work: (transaction: Database) => Promise<Result>,
): Promise<Result> {
  return getClient(db).$transaction((client) => work(toDatabase(client)));
}
