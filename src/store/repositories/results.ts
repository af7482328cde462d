import { REVIEW_PRIORITY } from "../../engine/decision/parameters.js";
import type { VerificationResult } from "../../engine/decision/types.js";
import { encodeVerificationResult, parseVerificationResult } from "../codecs/verification-result.js";
import { type Database, getClient } from "../database/client.js";
import { lockSession, lockUsersShared } from "../locks.js";
import type { ResultRecord, SessionRecord } from "../records.js";
import { findResultStatus, isSameSessionState } from "./result-status.js";
import { findSessionById } from "./sessions.js";

/** What a result was computed from, besides its session. */
export interface ResultInputs {
  profileId: number | null;
  galleryProfileIds: number[];
  /** The session's `ResultStatus.comparisonKey`, read before the computation. */
  comparisonKey: string;
}

/** Throws if the session has no stored result. */
export async function getStoredVerification(db: Database, sessionId: number): Promise<VerificationResult> {
  const { verification } = await getClient(db).result.findUniqueOrThrow({ where: { sessionId } });
  return parseVerificationResult(verification);
}

/**
 * Locks the user and the session, and returns the session's present state with the columns that record `inputs`.
 * Returns null if the result must be discarded. No retry is needed then: either the session or its text is deleted, or
 * the user's profile has changed, which enqueued another analysis.
 */
export async function lockResultInputs(
  transaction: Database,
  session: SessionRecord,
  { profileId, galleryProfileIds, comparisonKey }: ResultInputs,
): Promise<{ latest: SessionRecord; inputColumns: Pick<ResultRecord, "profileId" | "comparisonKey"> } | null> {
  const client = getClient(transaction);
  await lockUsersShared(transaction, [session.userId]);
  await lockSession(transaction, session.id);
  const latest = await findSessionById(transaction, session.id);
  const status = await findResultStatus(transaction, session.id);
  if (!latest || latest.textDeletedAt || status?.profileId !== profileId) return null;
  // Equal keys alone would miss a classmate who was enrolled and unenrolled again during the computation.
  const [{ existingCount }] = await client.$queryRaw<{ existingCount: number }[]>`
    SELECT count(*)::int AS "existingCount" FROM "Profile" WHERE id = ANY(${galleryProfileIds}::int[])`;
  const isUnchanged = status.comparisonKey === comparisonKey && existingCount === galleryProfileIds.length;
  // A result whose gallery has changed is stored as outdated. Discarding it could leave a busy course with none.
  return { latest, inputColumns: { profileId, comparisonKey: isUnchanged ? comparisonKey : null } };
}

/**
 * Stores `result`, and returns true if it is the version's first or changes its verdict, finding or review priority.
 * Stores nothing if the session or its user's profile has changed since `result` was computed.
 */
export async function saveResult(
  transaction: Database,
  session: SessionRecord,
  result: VerificationResult,
  inputs: ResultInputs,
): Promise<boolean> {
  const locked = await lockResultInputs(transaction, session, inputs);
  if (!locked || !isSameSessionState(locked.latest, session)) return false;

  const client = getClient(transaction);
  const { id: sessionId, batchCount, finalTextGiven, versionNumber, wasRecordingUnavailable } = session;
  const { verdict, finding, reviewPriority } = result;
  const outcome = { versionNumber, verdict, finding, reviewPriority };
  const data = {
    ...outcome,
    engineVersion: result.engineVersion,
    verification: encodeVerificationResult(result),
    analyzedAt: new Date(),
    batchCount,
    finalTextGiven,
    wasRecordingUnavailable,
    ...locked.inputColumns,
  };
  const hasChanged = (await client.result.count({ where: { sessionId, ...outcome } })) === 0;
  await client.result.upsert({ where: { sessionId }, create: { sessionId, ...data }, update: data });
  await refreshPendingReviewPriority(transaction, sessionId);
  return hasChanged;
}

/**
 * Sets `pendingReviewPriority` (the column `attention`) to the result's `reviewPriority` (`concern`), or to 0 if the
 * latest review saw the result's version with the same finding, or with one of a higher priority, and is not a
 * withdrawal. A reply to that review raises it to NEEDS_A_LOOK. Returns the new value. The session must be locked.
 */
export async function refreshPendingReviewPriority(db: Database, sessionId: number): Promise<number> {
  const [{ attention }] = await getClient(db).$queryRaw<{ attention: number }[]>`
    WITH latest AS (SELECT * FROM "Review" WHERE "sessionId" = ${sessionId} ORDER BY number DESC LIMIT 1)
    UPDATE "Session" SET attention = greatest(0, (
      SELECT concern FROM "Result" r WHERE "sessionId" = ${sessionId} AND NOT EXISTS (
        SELECT FROM latest v WHERE v.decision <> 'WITHDRAWN' AND v."versionNumber" >= r."versionNumber"
          AND (v.concern > r.concern OR (v.concern = r.concern AND v.finding = r.finding))
      )
    ), (
      SELECT ${REVIEW_PRIORITY.NEEDS_A_LOOK}::int FROM "Reply"
      WHERE "sessionId" = ${sessionId} AND "reviewNumber" = (SELECT number FROM latest) LIMIT 1
    )) WHERE id = ${sessionId} RETURNING attention`;
  return attention;
}
