import { sleepUnlessAborted } from "../../common/abortable-sleep.js";
import type { RunningTrust } from "../../engine/monitoring/running-trust.js";
import { ENGINE_VERSION } from "../../engine/scoring/parameters.js";
import { runTransaction } from "../../store/database/handle.js";
import type { SessionRecord } from "../../store/records.js";
import { findProfile } from "../../store/repositories/profiles.js";
import { deleteSessionFailures } from "../../store/repositories/session-failures.js";
import {
  INITIAL_TRUST_CHECKPOINT,
  listSessionsWithTrustBacklog,
  loadTrustCheckpoint,
  saveTrustCheckpoint,
  type TrustCheckpoint,
} from "../../store/repositories/trust.js";
import type { App } from "../app.js";
import { enqueueWebhookEvent } from "../webhooks/webhooks.js";
import { logLoopError, runSessionTask } from "./session-failures.js";

export const POLL_INTERVAL_MS = 1_000;
const MAX_SESSION_COUNT_PER_POLL = 500;

/**
 * Brings the session's stored trust up to date with its batches and with its user's profile, and returns it. Readers
 * call this, so ingest never waits for it. Concurrent calls apply each batch only once.
 */
export async function refreshTrust(app: App, session: SessionRecord): Promise<RunningTrust | null> {
  const previous = await loadTrustCheckpoint(app.db, session.id);
  // Without the text the trust can't be recomputed, so it is final, like the session's result.
  if (session.phraseId !== null || session.textDeletedAt) return previous.trust;

  const checkpoint = await advanceCheckpoint(app, session, previous);
  const { batchCount, trust, modelKey } = checkpoint;
  if (batchCount === previous.batchCount && modelKey === previous.modelKey) return trust;
  await runTransaction(app.db, async (transaction) => {
    const isSaved = await saveTrustCheckpoint(transaction, session.id, checkpoint, previous);
    if (isSaved && hasNewAlarm(previous.trust, trust) && !session.closedAt) {
      await enqueueWebhookEvent(app, transaction, "session.trust_alarm", session);
    }
  });
  return trust;
}

/** Continues from `previous` if it has the present profile and engine version, and otherwise from the first batch. */
async function advanceCheckpoint(
  app: App,
  { id, userId, isGuest, batchCount: sessionBatchCount }: SessionRecord,
  previous: TrustCheckpoint,
): Promise<TrustCheckpoint> {
  // A concurrent reader may have scored batches that arrived after the session's row was read.
  const batchCount = Math.max(sessionBatchCount, previous.batchCount);
  const profile = isGuest ? null : await findProfile(app.db, userId);
  if (!profile) return { batchCount, trust: null, modelKey: null };
  const modelKey = `${ENGINE_VERSION}/${profile.id}`;
  const checkpoint = previous.modelKey === modelKey ? previous : INITIAL_TRUST_CHECKPOINT;
  if (checkpoint.batchCount === batchCount) return checkpoint;
  const trust = await app.analysis.run("advanceTrust", { session: { id, batchCount }, profile, checkpoint });
  return { batchCount, trust, modelKey: trust && modelKey };
}

/** A recomputation with a new profile can turn the alarm on without increasing `alarmCount`. */
function hasNewAlarm(previous: RunningTrust | null, current: RunningTrust | null): boolean {
  if (!current) return false;
  return current.alarmCount > (previous?.alarmCount ?? 0) || (current.alarm && !previous?.alarm);
}

/** Refreshes trust in institutions that have a webhook until `signal` aborts, so that alarms are sent without a reader. */
export async function runTrustMonitor(app: App, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      for (const { hasFailed, ...session } of await listSessionsWithTrustBacklog(app.db, MAX_SESSION_COUNT_PER_POLL)) {
        if (signal.aborted) return;
        await runSessionTask(app, session.id, "TRUST", async () => {
          await refreshTrust(app, session);
          if (hasFailed) await deleteSessionFailures(app.db, session.id, "TRUST");
        }).catch(logLoopError);
      }
    } catch (error) {
      logLoopError(error);
    }
    await sleepUnlessAborted(POLL_INTERVAL_MS, signal);
  }
}
