// LTI Assignment and Grade Services 2.0: the request that posts a score.
import { PlatformHttpError, type PlatformRequest } from "./platform-requests.js";

/** The platform parsed the score and rejected it, for example because it has a later one. */
const PERMANENT_REJECTION_STATUSES = [409, 422];

export interface Score {
  /** The platform's ID for the student. */
  subject: string;
  scoreTimestamp: Date | null;
  submittedAt: Date | null;
  /** Null if the submission is not marked yet. */
  mark: number | null;
  comment: string;
}

function buildScoreBody({ subject, scoreTimestamp, submittedAt, mark, comment }: Score, scoreMaximum: number): object {
  const commonFields = { userId: subject, timestamp: scoreTimestamp, submission: { submittedAt } };
  if (mark === null) return { ...commonFields, activityProgress: "Submitted", gradingProgress: "PendingManual" };
  const markFields = { scoreGiven: mark, scoreMaximum, comment: comment || undefined };
  return { ...commonFields, activityProgress: "Completed", gradingProgress: "FullyGraded", ...markFields };
}

export function buildScoreRequest(lineItemUrl: string, score: Score, scoreMaximum: number): PlatformRequest {
  // Only the path is extended, since `lineItemUrl` may have a query string, as Moodle's does.
  const url = new URL(lineItemUrl);
  url.pathname = url.pathname.replace(/\/?$/, "/scores");
  return {
    endpointName: "The platform's gradebook",
    url: url.href,
    headers: { "content-type": "application/vnd.ims.lis.v1.score+json" },
    body: JSON.stringify(buildScoreBody(score, scoreMaximum)),
  };
}

/** True if posting the same score again would fail in the same way. */
export function isPermanentRejection(error: unknown): boolean {
  return error instanceof PlatformHttpError && PERMANENT_REJECTION_STATUSES.includes(error.status);
}
