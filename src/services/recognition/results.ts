import { parseVerificationResult } from "../../store/codecs/verification-result.js";
import { runTransaction } from "../../store/database/handle.js";
import type { SessionRecord, SessionSize } from "../../store/records.js";
import {
  findResultStatus,
  isUpToDate,
  listSessionsNeedingAnalysis,
  type ResultStatus,
  scanResultStatuses,
} from "../../store/repositories/result-status.js";
import { saveResult } from "../../store/repositories/results.js";
import { deleteSessionFailures } from "../../store/repositories/session-failures.js";
import { findSessionById } from "../../store/repositories/sessions.js";
import {
  hasFlaggedEarlierVersion,
  listEarlierVersionSessions,
  saveEarlierVersionResult,
} from "../../store/repositories/versions.js";
import { isBulkTask } from "../../workers/task-sizes.js";
import type { App } from "../app.js";
import { applyAutoEnrollment } from "../enrollment/auto-enroll.js";
import { runSessionTask } from "../monitoring/session-failures.js";
import { deleteAnalyzedText } from "../privacy/text-deletion.js";
import { enqueueWebhookEvent } from "../webhooks/webhooks.js";
import { type ClaimResult, runVerification } from "./verification.js";

export type AnalysisState = "OPEN" | "PENDING" | "UP_TO_DATE" | "FAILED";

export function getAnalysisState(status: ResultStatus): AnalysisState {
  if (status.closedAt === null) return "OPEN";
  if (isUpToDate(status)) return "UP_TO_DATE";
  return status.isRetryDue === null ? "PENDING" : "FAILED";
}

/**
 * Analyzes what the user has newly handed in, oldest first. Results that are merely outdated are left to `ResultSweep`,
 * and large sessions to an `analyze-large` job, since they would delay the other users' jobs.
 */
export async function analyzeSmallSessions(app: App, userId: number): Promise<void> {
  const sessions = await listSessionsNeedingAnalysis(app.db, userId);
  if (sessions.some(isLargeSession)) await app.jobs.enqueueJobs(app.db, "analyze-large", [{ userId }]);
  for (const session of sessions) if (!isLargeSession(session)) await updateSessionResults(app, session.id);
}

export async function analyzeLargeSessions(app: App, userId: number): Promise<void> {
  const sessions = await listSessionsNeedingAnalysis(app.db, userId);
  for (const { id } of sessions.filter(isLargeSession)) await updateSessionResults(app, id);
}

function isLargeSession(session: SessionSize): boolean {
  return isBulkTask("verifySession", session);
}

/** Brings all of the user's results up to date at once, for a caller that can't wait for `ResultSweep`. */
export async function updateUserResults(app: App, userId: number): Promise<void> {
  for (const { id } of await listSessionsNeedingAnalysis(app.db, userId)) await updateSessionResults(app, id);
  for await (const statuses of scanResultStatuses(app.db, { userIds: [userId] })) {
    // A session that is up to date is checked again, since a new verdict changes the replay sources of later sessions.
    for (const { sessionId } of statuses) await updateSessionResults(app, sessionId);
  }
}

/**
 * Computes the missing and outdated results of a closed session's versions. A failure is recorded and not thrown, and
 * the session is then skipped until its retry is due.
 */
export async function updateSessionResults(app: App, sessionId: number): Promise<void> {
  // The session is read first, so that `status` lists every version that precedes it.
  const session = await findSessionById(app.db, sessionId);
  const status = await findResultStatus(app.db, sessionId);
  if (!session?.closedAt || session.textDeletedAt || !status || status.isRetryDue === false) return;
  await runSessionTask(app, sessionId, "ANALYSIS", async () => {
    for (const version of await listEarlierVersionSessions(app.db, session, status.outdatedVersionNumbers)) {
      await analyzeEarlierVersion(app, version, status);
    }
    const needsAnalysis = !status.isResultCurrent || status.isRetryDue;
    if (needsAnalysis) await analyzeCurrentVersion(app, session, status);
    if (session.storagePolicy === "NO_TEXT") await deleteAnalyzedText(app, session);
    if (needsAnalysis) await deleteSessionFailures(app.db, sessionId);
  });
}

async function analyzeCurrentVersion(app: App, session: SessionRecord, { comparisonKey }: ResultStatus): Promise<void> {
  const { result, dependencies } = await runVerification(app, { session, userId: session.userId });
  await applyAutoEnrollment(app, session, result, dependencies);
  await runTransaction(app.db, async (transaction) => {
    const hasChanged = await saveResult(transaction, session, result, { ...dependencies, comparisonKey });
    if (hasChanged) await enqueueWebhookEvent(app, transaction, "session.analyzed", session);
  });
}

async function analyzeEarlierVersion(app: App, version: SessionRecord, { comparisonKey }: ResultStatus): Promise<void> {
  const session = await app.analysis.run("resolveVersionBatches", version);
  const { result, dependencies } = await runVerification(app, { session, userId: session.userId });
  await runTransaction(app.db, async (transaction) => {
    const wasFlagged = await hasFlaggedEarlierVersion(transaction, session.id);
    await saveEarlierVersionResult(transaction, session, result, { ...dependencies, comparisonKey });
    const hasChanged = wasFlagged !== (await hasFlaggedEarlierVersion(transaction, session.id));
    if (hasChanged) await enqueueWebhookEvent(app, transaction, "session.analyzed", session);
  });
}

/** A stored result always concerns the claim that the session's own user typed it. */
export function parseStoredVerification(
  { verification }: { verification: unknown },
  session: SessionRecord,
): ClaimResult {
  return { ...parseVerificationResult(verification), claim: { session, userId: session.userId } };
}
