import { type Database, getClient } from "../database/client.js";
import type { ChallengeRecord } from "../records.js";

export function insertChallenge(db: Database, challenge: Omit<ChallengeRecord, "id">): Promise<ChallengeRecord> {
  return getClient(db).challenge.create({ data: challenge });
}

/** Returns the deleted row, or null if the user has no such challenge. Only one of several concurrent calls gets it. */
export async function deleteChallenge(db: Database, id: string, userId: number): Promise<ChallengeRecord | null> {
  const rows = await getClient(db).$queryRaw<ChallengeRecord[]>`
    DELETE FROM "Challenge" WHERE id = ${id} AND "userId" = ${userId} RETURNING *`;
  return rows[0] ?? null;
}
