// The sessions that an attacker would gain by replaying as a user: the newest free-text sessions before the probe that
// are enrolled, or that are a MATCH and were never unenrolled.
import { type Database, getClient } from "../database/client.js";
import { Prisma } from "../generated/client.js";
import type { SessionExtent } from "./batches.js";

// These limit the search for a replay to about 15,000 keystrokes, which takes a few milliseconds.
const MAX_SESSION_COUNT = 50;
const MAX_EVENT_COUNT = 30_000;
/** Without this bound, checking all results of a user who has few matches would take quadratic time. */
const MAX_SCANNED_SESSION_COUNT = 1_000;

/** Selects `SessionExtent` rows. Both parameters are integer expressions, which may refer to an outer query. */
export function buildReplaySourcesQuery(userId: Prisma.Sql, probeSessionId: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    SELECT id, "batchCount" FROM (
      SELECT s.id, s."batchCount", sum(s."eventCount") OVER (ORDER BY s.id DESC) - s."eventCount" AS "newerEventCount"
      FROM (
        SELECT id, "batchCount", "eventCount", "textDeletedAt", disowned FROM "Session"
        WHERE "userId" = ${userId} AND id < ${probeSessionId} AND "phraseId" IS NULL
        ORDER BY id DESC LIMIT ${MAX_SCANNED_SESSION_COUNT}::int
      ) s LEFT JOIN "Enrollment" e ON e."sessionId" = s.id LEFT JOIN "Result" r ON r."sessionId" = s.id
      WHERE s."textDeletedAt" IS NULL AND (e."sessionId" IS NOT NULL OR (r.verdict = 'MATCH' AND NOT s.disowned))
      ORDER BY s.id DESC LIMIT ${MAX_SESSION_COUNT}::int
    ) earlier WHERE "newerEventCount" < ${MAX_EVENT_COUNT}::int`;
}

export function listReplaySourceSessions(
  db: Database,
  userId: number,
  probeSessionId: number,
): Promise<SessionExtent[]> {
  return getClient(db).$queryRaw(buildReplaySourcesQuery(Prisma.sql`${userId}`, Prisma.sql`${probeSessionId}`));
}
