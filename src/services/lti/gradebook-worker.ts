import { listPendingSubmissionIds } from "../../store/repositories/gradebook-scores.js";
import type { App } from "../app.js";
import { enqueueScoreJobs, sendScore } from "./gradebook.js";

/** Small enough that a batch finishes before its jobs expire, even if every request times out. */
const SCORE_BATCH_SIZE = 5;

/** Starts this process's worker for the `lti-score` queue. */
export async function startGradebookWorker(app: App): Promise<void> {
  // A backup contains no jobs, so without this a restored installation would never send its pending scores.
  await enqueueScoreJobs(app, app.db, await listPendingSubmissionIds(app.db));
  await app.jobs.startWorker("lti-score", SCORE_BATCH_SIZE, ({ submissionId }) => sendScore(app, submissionId));
}
