import {
  CONTEXT_BATCH_COUNT,
  isContextSufficient,
  type RunningTrust,
  updateRunningTrust,
} from "../../engine/monitoring/running-trust.js";
import type { Database } from "../../store/database/handle.js";
import { type ArrivedBatch, loadBatchesByArrival, type SessionExtent } from "../../store/repositories/batches.js";
import type { ProfileRef } from "../../store/repositories/profiles.js";
import type { TrustCheckpoint } from "../../store/repositories/trust.js";
import type { TaskContext } from "../task-context.js";

/** Scores the session's batches that arrived after `checkpoint`. Null if `profile` has no other usable session. */
export async function advanceTrust(
  context: TaskContext,
  { session, profile, checkpoint }: { session: SessionExtent; profile: ProfileRef; checkpoint: TrustCheckpoint },
): Promise<RunningTrust | null> {
  const [{ model }] = await context.profiles.getProfilesExcludingSession(session.id, [profile]);
  if (!model) return null;
  const batches = await loadBatchesWithContext(context.db, session, checkpoint.batchCount);
  return updateRunningTrust(checkpoint.trust, batches, checkpoint.batchCount, model);
}

/** Takes a second statement only if the batches before `firstArrival` are small. */
async function loadBatchesWithContext(
  db: Database,
  session: SessionExtent,
  firstArrival: number,
): Promise<ArrivedBatch[]> {
  const contextStart = firstArrival - CONTEXT_BATCH_COUNT.min;
  const batches = await loadBatchesByArrival(db, session, contextStart);
  if (contextStart <= 0 || isContextSufficient(batches.slice(0, CONTEXT_BATCH_COUNT.min))) return batches;
  const earlierExtent = { id: session.id, batchCount: contextStart };
  return [...(await loadBatchesByArrival(db, earlierExtent, firstArrival - CONTEXT_BATCH_COUNT.max)), ...batches];
}
