import { type Database, getClient } from "../database/client.js";
import type { UserRecord } from "../records.js";

export type UserKey = Pick<UserRecord, "institutionId" | "externalId">;

/** Returns the user's ID. Concurrent calls with the same `key` create one user. */
export async function findOrCreateUser(db: Database, key: UserKey): Promise<number> {
  await getClient(db).user.createMany({ data: key, skipDuplicates: true });
  return (await getClient(db).user.findUniqueOrThrow({ where: { institutionId_externalId: key } })).id;
}

/** Does nothing if the user doesn't exist. */
export async function setUserName(db: Database, id: number, name: string): Promise<void> {
  await getClient(db).user.updateMany({ where: { id }, data: { name } });
}
