import { type Actor, requireScope } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkCount, checkLimit, checkMultilineText } from "../../common/validation.js";
import type { Finding } from "../../engine/decision/reasons.js";
import { runTransaction } from "../../store/database/handle.js";
import { lockSession } from "../../store/locks.js";
import type { ReviewRecord, SessionRecord } from "../../store/records.js";
import { refreshPendingReviewPriority } from "../../store/repositories/results.js";
import { findLatestReply, findLatestReview, insertReview } from "../../store/repositories/reviews.js";
import { findSessionById } from "../../store/repositories/sessions.js";
import type { App } from "../app.js";
import { recordSessionAudit } from "../privacy/audit-log.js";
import { getSession } from "../queries/lookup.js";
import { verifyClaim } from "../recognition/verification.js";

export type Decision = ReviewRecord["decision"];

/** What the reviewer saw. A value that is null or undefined is not checked. */
interface ReviewExpectations {
  expectedReviewNumber?: number | null;
  expectedReplyCount?: number | null;
  expectedVersion?: number | null;
  expectedFinding?: Finding | null;
}

export interface ReviewRequest extends ReviewExpectations {
  sessionId: string;
  decision: Decision;
  note: string;
  released: boolean;
  message: string;
}

/** Appends a reviewer's decision, with the session's present finding, to the session's history. */
export async function reviewSession(app: App, actor: Actor, request: ReviewRequest): Promise<SessionRecord> {
  const { sessionId, decision, note, message } = request;
  const released = request.released && decision !== "WITHDRAWN";
  checkRequest(actor, request);
  const session = await getSession(app, actor, sessionId);
  const result = await verifyClaim(app, { session, userId: session.userId });
  const { verdict, finding, score, reviewPriority, engineVersion } = result;

  return runTransaction(app.db, async (transaction) => {
    // `saveResult` takes the same lock, so the pending review priority is computed from the latest of both.
    await lockSession(transaction, session.id);
    const locked = await findSessionById(transaction, session.id);
    if (!locked) throw createNotFoundError("session", sessionId);
    const reviewNumber = (await findLatestReview(transaction, session.id))?.number ?? 0;
    if (decision === "WITHDRAWN" && !locked.hasDecision)
      throw new ApiError("CONFLICT", "The session has no decision to withdraw.", "NEWER_DECISION");
    const replyCount = (await findLatestReply(transaction, session.id))?.number ?? 0;
    checkExpectations(request, { reviewNumber, replyCount, versionNumber: locked.versionNumber, finding });
    checkLimit("With this one, the session", reviewNumber + 1, LIMITS.reviewsPerSession, "decisions");
    await insertReview(transaction, {
      sessionId: session.id,
      number: reviewNumber + 1,
      decision,
      note,
      released,
      message,
      reviewerId: actor.id,
      reviewerName: actor.name,
      reviewedAt: new Date(),
      // The version that was verified. If a revision has followed, that one stays in the queue.
      versionNumber: session.versionNumber,
      verdict,
      finding,
      score,
      reviewPriority,
      engineVersion,
    });
    await recordSessionAudit(transaction, actor, "DECIDED", [session]);
    return { ...locked, pendingReviewPriority: await refreshPendingReviewPriority(transaction, session.id) };
  });
}

function checkRequest(
  actor: Actor,
  { note, message, expectedReviewNumber, expectedReplyCount, expectedVersion, expectedFinding }: ReviewRequest,
): void {
  checkMultilineText("note", note);
  checkMultilineText("message", message);
  checkCount("expectedReplyCount", expectedReplyCount ?? 0);
  checkCount("expectedReviewNumber", expectedReviewNumber ?? 0);
  checkCount("expectedVersion", expectedVersion ?? 0);
  // A CONFLICT would reveal the finding.
  if (expectedFinding) requireScope(actor, ["VERIFY", "IDENTIFY"], "`expectedFinding`");
}

function checkExpectations(
  { expectedReviewNumber, expectedReplyCount, expectedVersion, expectedFinding }: ReviewExpectations,
  {
    reviewNumber,
    replyCount,
    versionNumber,
    finding,
  }: { reviewNumber: number; replyCount: number; versionNumber: number; finding: Finding },
): void {
  if ((expectedReviewNumber ?? reviewNumber) !== reviewNumber) {
    const message = `expectedReviewNumber is ${expectedReviewNumber}, but the session's latest decision has the number ${reviewNumber}.`;
    throw new ApiError("CONFLICT", message, "NEWER_DECISION");
  }
  if ((expectedReplyCount ?? replyCount) !== replyCount) {
    throw new ApiError(
      "CONFLICT",
      `expectedReplyCount is ${expectedReplyCount}, but the session has ${replyCount} replies.`,
      "NEWER_REPLY",
    );
  }
  if ((expectedVersion ?? versionNumber) !== versionNumber) {
    const message = `expectedVersion is ${expectedVersion}, but the session's current version is ${versionNumber}.`;
    throw new ApiError("CONFLICT", message, "NEWER_VERSION");
  }
  if ((expectedFinding ?? finding) !== finding) {
    const message = `expectedFinding is ${expectedFinding}, but the session's finding is ${finding}.`;
    throw new ApiError("CONFLICT", message, "FINDING_CHANGED");
  }
}
