// What a student sees of a review, and their replies to it.
import { sort } from "d3-array";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkLimit, checkMultilineText } from "../../common/validation.js";
import type { Appeal } from "../../protocols/student-pages.js";
import { parseFinding } from "../../store/codecs/verification-result.js";
import { runTransaction } from "../../store/database/handle.js";
import { lockSession } from "../../store/locks.js";
import type { ReplyRecord, ReviewRecord } from "../../store/records.js";
import { refreshPendingReviewPriority } from "../../store/repositories/results.js";
import { findLatestReply, findLatestReview, insertReply } from "../../store/repositories/reviews.js";
import type { App } from "../app.js";
import { FINDING_MESSAGES } from "../coursework/student-messages.js";
import { recordSessionAudit } from "../privacy/audit-log.js";
import { getSession } from "../queries/lookup.js";

/** Both lists must be oldest first. Unless the latest review is released, the student sees only their own replies. */
export function buildAppeal(reviews: readonly ReviewRecord[], replies: readonly ReplyRecord[]): Appeal {
  const latest = reviews.at(-1);
  const shownReviews = latest?.released ? reviews.filter(({ released, message }) => released && message !== "") : [];
  const messages = [
    ...shownReviews.map(({ reviewerName, reviewedAt, message }) => ({
      author: reviewerName,
      sentAt: reviewedAt.toISOString(),
      text: message,
    })),
    ...replies.map(({ sentAt, text }) => ({ author: null, sentAt: sentAt.toISOString(), text })),
  ];
  return {
    finding: latest?.released ? FINDING_MESSAGES[parseFinding(latest.finding)] : null,
    messages: sort(messages, ({ sentAt }) => sentAt),
  };
}

/** Returns the session to the review queue. Repeating the latest reply to the same review adds none. */
export async function replyToFinding(app: App, actor: Actor, sessionId: string, text: string): Promise<void> {
  checkMultilineText("The reply", text);
  if (text.trim() === "") throw new ApiError("BAD_USER_INPUT", "The reply is empty.");
  const session = await getSession(app, actor, sessionId);
  await runTransaction(app.db, async (transaction) => {
    await lockSession(transaction, session.id);
    const review = await findLatestReview(transaction, session.id);
    if (!review?.released)
      throw new ApiError("CONFLICT", "No finding on this work is released, so there is none to reply to.");
    const latest = await findLatestReply(transaction, session.id);
    if (latest?.reviewNumber === review.number && latest.text === text) return;
    const number = (latest?.number ?? 0) + 1;
    checkLimit("With this one, the session", number, LIMITS.repliesPerSession, "replies");
    await insertReply(transaction, { sessionId: session.id, number, reviewNumber: review.number, text });
    await recordSessionAudit(transaction, actor, "REPLIED", [session]);
    await refreshPendingReviewPriority(transaction, session.id);
  });
}
