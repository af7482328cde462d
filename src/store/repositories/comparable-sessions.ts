// The sessions of a course that are compared with each other in the search for shared typists.
import type { Passage } from "../../engine/types.js";
import { parseVerificationResult } from "../codecs/verification-result.js";
import { type Database, getClient } from "../database/client.js";
import type { SessionRecord } from "../records.js";

export interface ComparableSession {
  id: number;
  isEnrolled: boolean;
  isTextDeleted: boolean;
}

/**
 * The course's closed or enrolled free-text sessions, in order of priority. Those with a MISMATCH, of the whole or of a
 * passage, come first. Then each user's come in turn, enrolled before others and newest first, so that a prefix of the
 * list covers as many users as it can.
 */
export function listComparableSessions(db: Database, courseId: number): Promise<ComparableSession[]> {
  return getClient(db).$queryRaw`
    SELECT id, "isEnrolled", "isTextDeleted" FROM (
      SELECT s.id, s."userId", e."sessionId" IS NOT NULL AS "isEnrolled", s."textDeletedAt" IS NOT NULL AS "isTextDeleted",
        coalesce(r.verification -> 'passages' @> '[{"verdict": "MISMATCH"}]', false) AS "hasMismatch"
      FROM "Session" s LEFT JOIN "Enrollment" e ON e."sessionId" = s.id LEFT JOIN "Result" r ON r."sessionId" = s.id
      WHERE s."courseId" = ${courseId} AND s."phraseId" IS NULL AND (s."closedAt" IS NOT NULL OR e."sessionId" IS NOT NULL)
    ) sessions
    ORDER BY "hasMismatch" DESC,
      row_number() OVER (PARTITION BY "userId", "hasMismatch", "isTextDeleted" ORDER BY "isEnrolled" DESC, id DESC), id DESC`;
}

/** Returns those of the sessions that exist, newest first. */
export function listSessionsByIds(db: Database, ids: number[]): Promise<SessionRecord[]> {
  return getClient(db).session.findMany({ where: { id: { in: ids } }, orderBy: { id: "desc" } });
}

/** Returns the passages of the stored results, by session ID. A session without a result has no entry. */
export async function loadStoredPassages(db: Database, sessionIds: number[]): Promise<Map<number, Passage[]>> {
  const rows = await getClient(db).result.findMany({
    where: { sessionId: { in: sessionIds } },
    select: { sessionId: true, verification: true },
  });
  return new Map(rows.map((row) => [row.sessionId, parseVerificationResult(row.verification).passages]));
}
