import { MIN_REPORTED_FRACTION } from "../../engine/decision/parameters.js";
import { parseVerificationResult } from "../../store/codecs/verification-result.js";
import { lockSession } from "../../store/locks.js";
import type { SessionRecord } from "../../store/records.js";
import { isSameSessionState } from "../../store/repositories/result-status.js";
import {
  findSessionWithResult,
  replaceTextWithFragments,
  type SessionWithResult,
} from "../../store/repositories/text-deletion.js";
import type { App } from "../app.js";
import { changeEnrollment } from "../enrollment/profile-updates.js";

/** How long after its hand-in a session whose recording is incomplete waits for late batches. It covers a weekend. */
const LATE_BATCH_TIMEOUT_MS = 3 * 86_400_000;

/** Replaces the events, edits and final text of an analyzed NO_TEXT session with unordered fragments. */
export async function deleteAnalyzedText(app: App, { id }: SessionRecord): Promise<void> {
  const snapshot = await findSessionWithResult(app.db, id);
  if (!snapshot?.result || isAwaitingLateBatches(snapshot)) return;
  // Batches that arrived after the enrollment are dropped: they are not attested, and fragments can't be separated later.
  const batchCount = snapshot.enrollment?.batchCount ?? snapshot.batchCount;
  const fragments = await app.analysis.run("extractSessionFragments", { id, batchCount });

  await changeEnrollment(app, snapshot, async (transaction) => {
    await lockSession(transaction, id);
    const current = await findSessionWithResult(transaction, id);
    // Any change since `snapshot` has enqueued another analysis, which calls this function again.
    if (!current || !canDeleteText(current, snapshot)) return false;
    await replaceTextWithFragments(transaction, id, fragments);
    return current.enrollment !== null;
  });
}

/**
 * Deleting the text makes the result final. So while a batch that a recorder still holds could change the finding, the
 * analysis isn't finished. The hourly maintenance returns to the session after the timeout.
 */
function isAwaitingLateBatches({ closedAt, result }: SessionWithResult): boolean {
  if (!result || !closedAt || Date.now() - closedAt.getTime() >= LATE_BATCH_TIMEOUT_MS) return false;
  const { finding, reasons, coverage } = parseVerificationResult(result.verification);
  if (finding === "MATCH" || (reasons.includes("RECORDING_UNAVAILABLE") && !reasons.includes("TEXT_NOT_TYPED"))) {
    return false;
  }
  return (coverage?.unrecorded ?? 0) > MIN_REPORTED_FRACTION;
}

/** True if the session still has its text, its result is up to date, and it has not changed since `snapshot`. */
function canDeleteText(current: SessionWithResult, snapshot: SessionWithResult): boolean {
  return (
    current.textDeletedAt === null &&
    current.result !== null &&
    isSameSessionState(current, current.result) &&
    isSameSessionState(current, snapshot) &&
    current.enrollment?.batchCount === snapshot.enrollment?.batchCount
  );
}
