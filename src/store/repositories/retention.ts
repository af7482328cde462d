import { type Database, getClient } from "../database/client.js";
import type { InstitutionRecord } from "../records.js";

export type RetentionPolicy = Pick<InstitutionRecord, "id" | "retentionDays" | "enrolledRetentionDays">;

/** Returns the policy of every institution. */
export function listRetentionPolicies(db: Database): Promise<RetentionPolicy[]> {
  return getClient(db).institution.findMany({ select: { id: true, retentionDays: true, enrolledRetentionDays: true } });
}

/** Deletes tokens and tickets. Expired API keys are kept. */
export async function deleteTokensExpiredBefore(db: Database, cutoff: Date): Promise<void> {
  await getClient(db).apiKey.deleteMany({ where: { kind: { not: "API_KEY" }, expiresAt: { lt: cutoff } } });
}

export async function deleteChallengesExpiredBefore(db: Database, cutoff: Date): Promise<void> {
  await getClient(db).challenge.deleteMany({ where: { expiresAt: { lt: cutoff } } });
}
