// Background work that fails for one session. The row delays the next attempt, and shows the failure to the operator.
import { type Database, getClient } from "../database/client.js";
import type { SessionFailureRecord, SessionRecord } from "../records.js";

/** The delay doubles with each attempt, up to the maximum. */
const RETRY_DELAY_SECONDS = { min: 10, max: 3_600 };

export const DAMAGED_SESSION_MESSAGE = "Part of the session's stored typing is damaged, and can't be decoded.";

export type SessionTask = SessionFailureRecord["task"];
export type SessionFailure = SessionFailureRecord & { session: SessionRecord };

/** Does nothing if the session has been erased. `message` must contain no personal data. */
export async function saveSessionFailure(
  db: Database,
  { sessionId, task, isDamaged, message }: Pick<SessionFailureRecord, "sessionId" | "task" | "isDamaged" | "message">,
): Promise<void> {
  const { min, max } = RETRY_DELAY_SECONDS;
  await getClient(db).$executeRaw`
    INSERT INTO "SessionFailure" AS f ("sessionId", task, "isDamaged", message, "attemptCount", "failedAt", "retryAt")
    SELECT id, ${task}::"SessionTask", ${isDamaged}, ${message}, 1, now(), now() + ${min}::int * interval '1 second'
    FROM "Session" WHERE id = ${sessionId}
    ON CONFLICT ("sessionId", task) DO UPDATE SET
      "isDamaged" = excluded."isDamaged", message = excluded.message, "attemptCount" = f."attemptCount" + 1, "failedAt" = now(),
      "retryAt" = now() + least(${min}::int * 2 ^ least(f."attemptCount", 30), ${max}::int) * interval '1 second'`;
}

/** Records damage that any read found, unless the session's analysis has already failed. */
export async function markSessionsDamaged(db: Database, sessionIds: readonly number[]): Promise<void> {
  if (sessionIds.length === 0) return;
  await getClient(db).$executeRaw`
    INSERT INTO "SessionFailure" ("sessionId", task, "isDamaged", message, "attemptCount", "failedAt", "retryAt")
    SELECT id, 'ANALYSIS', true, ${DAMAGED_SESSION_MESSAGE}, 0, now(), now()
    FROM "Session" WHERE id = ANY(${sessionIds}::int[]) ORDER BY id ON CONFLICT DO NOTHING`;
}

/** Without `task`, deletes the failures of every task. */
export async function deleteSessionFailures(db: Database, sessionId: number, task?: SessionTask): Promise<void> {
  await getClient(db).sessionFailure.deleteMany({ where: { sessionId, task } });
}

/** The latest failure first. */
export function listSessionFailures(db: Database, institutionId: number, limit: number): Promise<SessionFailure[]> {
  return getClient(db).sessionFailure.findMany({
    where: { session: { institutionId } },
    include: { session: true },
    orderBy: [{ failedAt: "desc" }, { sessionId: "desc" }],
    take: limit,
  });
}

/** Counts the sessions of every institution. */
export async function countFailedSessions(db: Database): Promise<{ totalCount: number; damagedCount: number }> {
  const [counts] = await getClient(db).$queryRaw<{ totalCount: number; damagedCount: number }[]>`
    SELECT count(DISTINCT "sessionId")::int AS "totalCount",
      (count(DISTINCT "sessionId") FILTER (WHERE "isDamaged"))::int AS "damagedCount"
    FROM "SessionFailure"`;
  return counts;
}
