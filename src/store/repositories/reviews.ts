import { type Database, getClient } from "../database/client.js";
import type { ReplyRecord, ReviewRecord } from "../records.js";

/** It may be a withdrawal. Null if the session has no review. */
export function findLatestReview(db: Database, sessionId: number): Promise<ReviewRecord | null> {
  return getClient(db).review.findFirst({ where: { sessionId }, orderBy: { number: "desc" } });
}

/** Returns a session's `latest` review, unless that is a withdrawal. */
export function selectReviewInForce<Review extends Pick<ReviewRecord, "decision">>(
  latest?: Review | null,
): Review | null {
  return latest && latest.decision !== "WITHDRAWN" ? latest : null;
}

/** The session must be locked, so that `review.number` is unused. */
export async function insertReview(transaction: Database, review: ReviewRecord): Promise<void> {
  await getClient(transaction).review.create({ data: review });
  const data = { hasDecision: selectReviewInForce(review) !== null };
  await getClient(transaction).session.updateMany({ where: { id: review.sessionId }, data });
}

export function findLatestReply(db: Database, sessionId: number): Promise<ReplyRecord | null> {
  return getClient(db).reply.findFirst({ where: { sessionId }, orderBy: { number: "desc" } });
}

/** The session must be locked, so that `reply.number` is unused. */
export function insertReply(transaction: Database, reply: Omit<ReplyRecord, "sentAt">): Promise<ReplyRecord> {
  return getClient(transaction).reply.create({ data: reply });
}
