// Reports submissions and teachers' marks to the platform's gradebook. A "score" here is the LTI message that carries
// them. It never includes or depends on a verdict or a biometric score.
import { ApiError } from "../../common/errors.js";
import { SERVICE_SCOPE } from "../../protocols/lti/constants.js";
import { buildScoreRequest, isPermanentRejection } from "../../protocols/lti/grade-services.js";
import type { Database } from "../../store/database/handle.js";
import {
  findSubmissionWithPlatform,
  markScoresPending,
  recordScoreDelivery,
} from "../../store/repositories/gradebook-scores.js";
import type { App } from "../app.js";
import { callPlatformService } from "./platform-services.js";

export async function enqueueScoreJobs(app: App, db: Database, submissionIds: readonly number[]): Promise<void> {
  const payloads = submissionIds.map((submissionId) => ({ submissionId }));
  await app.jobs.enqueueJobs(db, "lti-score", payloads);
}

/**
 * Must be called in the transaction that changes the submissions. The jobs may run in any order, since a platform
 * keeps the score with the latest timestamp.
 */
export async function enqueueScores(app: App, transaction: Database, submissionIds: readonly number[]): Promise<void> {
  await enqueueScoreJobs(app, transaction, await markScoresPending(transaction, submissionIds));
}

/** Sends the submission's current state. Throws if the job should be retried. */
export async function sendScore(app: App, submissionId: number): Promise<void> {
  const submission = await findSubmissionWithPlatform(app.db, submissionId);
  // Reopened work is queued again at its next hand-in.
  if (!submission?.submittedAt || submission.gradebookState === "SENT") return;
  const { platform, lineItemUrl, maximumMark } = submission.assignment;
  if (!platform || !lineItemUrl) return;
  try {
    if (!platform.enabled) throw new ApiError("FORBIDDEN", "The platform is disabled.");
    const request = buildScoreRequest(lineItemUrl, submission, maximumMark);
    await callPlatformService(app, platform, SERVICE_SCOPE.score, request);
    await recordScoreDelivery(app.db, submission, { gradebookState: "SENT", gradebookError: null });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    await recordScoreDelivery(app.db, submission, { gradebookState: "FAILED", gradebookError: error.message });
    if (!isPermanentRejection(error)) throw error;
  }
}
