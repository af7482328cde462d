import { sliceItems, type SliceRange } from "../../common/slices.js";
import { compose, summarizeComposition } from "../../engine/composition/compose.js";
import type { CompositionSummary, Span, Step } from "../../engine/composition/types.js";
import type { SessionRecord } from "../../store/records.js";
import { loadSubmittedSessions } from "../submitted-sessions.js";
import type { TaskContext } from "../task-context.js";

/** A composition without its arrays, which would block the main thread while they are copied to it. */
export type CompositionReport = Omit<CompositionSummary, "characterCounts" | "survivingMask">;

export interface CompositionSliceRequest {
  session: SessionRecord;
  list: "spans" | "steps";
  range: SliceRange;
}

export async function composeSessions(
  { db }: TaskContext,
  sessions: readonly SessionRecord[],
): Promise<CompositionReport[]> {
  return (await loadSubmittedSessions(db, sessions)).map(({ streams, typing, finalText, ...textContext }) => ({
    ...summarizeComposition(streams, typing, finalText, textContext),
    characterCounts: undefined,
    survivingMask: undefined,
  }));
}

/** Returns the items for each request. Each session is composed once. */
export async function sliceCompositions(
  { db }: TaskContext,
  requests: readonly CompositionSliceRequest[],
): Promise<(Span | Step)[][]> {
  const sessions = [...new Set(requests.map(({ session }) => session))];
  const slices: (Span | Step)[][] = [];
  (await loadSubmittedSessions(db, sessions)).forEach(({ streams, typing, finalText, ...textContext }, index) => {
    const composition = compose(streams, typing, finalText, textContext);
    requests.forEach(({ session, list, range }, requestIndex) => {
      if (session === sessions[index]) slices[requestIndex] = sliceItems<Span | Step>(composition[list], range);
    });
  });
  return slices;
}

/**
 * Returns the earlier version `version` with the batches that its result is computed on. Those that arrived between
 * its closing and the revision may be its own late batches or the revision's. They count only if they explain text
 * that would otherwise be unrecorded.
 */
export async function resolveVersionBatches(context: TaskContext, version: SessionRecord): Promise<SessionRecord> {
  const atClose = { ...version, batchCount: version.batchesAtClose ?? version.batchCount };
  if (!version.finalTextGiven || atClose.batchCount === version.batchCount) return atClose;
  const [withoutLate, withLate] = await composeSessions(context, [atClose, version]);
  return withLate.originCounts.UNRECORDED < withoutLate.originCounts.UNRECORDED ? version : atClose;
}
