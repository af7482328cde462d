import type { RunningTrust } from "../../engine/monitoring/running-trust.js";
import { parseTrustModelKey, parseTrustState } from "../codecs/trust-state.js";
import { type Database, getClient } from "../database/client.js";
import type { SessionRecord } from "../records.js";
import { SESSION_COLUMNS } from "./sessions.js";

/** A session's running trust after its first `batchCount` batches. */
export interface TrustCheckpoint {
  batchCount: number;
  /** Null if no batch has been scored, or if the user had no profile. */
  trust: RunningTrust | null;
  /** Identifies the profile and the engine version that `trust` was computed with. Null if they are unknown. */
  modelKey: string | null;
}

export const INITIAL_TRUST_CHECKPOINT: TrustCheckpoint = { batchCount: 0, trust: null, modelKey: null };

export async function loadTrustCheckpoint(db: Database, sessionId: number): Promise<TrustCheckpoint> {
  const row = await getClient(db).trust.findUnique({ where: { sessionId } });
  if (!row) return INITIAL_TRUST_CHECKPOINT;
  return { batchCount: row.batchCount, trust: parseTrustState(row.state), modelKey: parseTrustModelKey(row.state) };
}

/** Compare-and-set: stores nothing and returns false if the stored checkpoint is no longer `expected`. */
export async function saveTrustCheckpoint(
  db: Database,
  sessionId: number,
  { batchCount, trust, modelKey }: TrustCheckpoint,
  expected: TrustCheckpoint,
): Promise<boolean> {
  const state = JSON.stringify(trust && { ...trust, modelKey });
  const rowCount = await getClient(db).$executeRaw`
    INSERT INTO "Trust" ("sessionId", "batchCount", state) VALUES (${sessionId}, ${batchCount}, ${state}::jsonb)
    ON CONFLICT ("sessionId") DO UPDATE SET "batchCount" = excluded."batchCount", state = excluded.state
    WHERE "Trust"."batchCount" = ${expected.batchCount}
      AND "Trust".state ->> 'modelKey' IS NOT DISTINCT FROM ${expected.modelKey}::text`;
  return rowCount > 0;
}

/**
 * Open free-text sessions with unscored batches, in institutions that have a webhook. Largest backlog first. One for
 * which scoring has failed is listed only when its retry is due, and then even if a reader has caught up on it.
 */
export function listSessionsWithTrustBacklog(
  db: Database,
  limit: number,
): Promise<(SessionRecord & { hasFailed: boolean })[]> {
  return getClient(db).$queryRaw`
    SELECT ${SESSION_COLUMNS}, f."sessionId" IS NOT NULL AS "hasFailed"
    FROM "Session" s LEFT JOIN "Trust" t ON t."sessionId" = s.id
    LEFT JOIN "SessionFailure" f ON f."sessionId" = s.id AND f.task = 'TRUST'
    WHERE s."institutionId" IN (SELECT "institutionId" FROM "Webhook") AND s."closedAt" IS NULL AND s."phraseId" IS NULL
      AND coalesce(f."retryAt" <= now(), s."batchCount" > coalesce(t."batchCount", 0))
    ORDER BY s."batchCount" - coalesce(t."batchCount", 0) DESC LIMIT ${limit}::int`;
}

/** The `batchCount` of each of these sessions, by row ID. Closed and erased sessions are omitted. */
export async function loadOpenSessionBatchCounts(
  db: Database,
  sessionIds: readonly number[],
): Promise<Map<number, number>> {
  const rows = await getClient(db).$queryRaw<{ id: number; batchCount: number }[]>`
    SELECT id, "batchCount" FROM "Session" WHERE id = ANY(${sessionIds}::int[]) AND "closedAt" IS NULL`;
  return new Map(rows.map(({ id, batchCount }) => [id, batchCount]));
}
