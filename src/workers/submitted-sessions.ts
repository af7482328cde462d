import type { ExcusedGap } from "../engine/composition/types.js";
import type { Database } from "../store/database/handle.js";
import type { SessionRecord } from "../store/records.js";
import { getReadableExtent, loadBatchArrivals } from "../store/repositories/batches.js";
import { loadConsentHistories } from "../store/repositories/consents.js";
import { loadFinalTexts } from "../store/repositories/final-texts.js";
import { loadEarlierVersionStates, type VersionState } from "../store/repositories/versions.js";
import { findExcusedGaps, type FoundGap, listDeclinedPeriods } from "./excused-gaps.js";
import { loadRecordings, type Recording } from "./recordings.js";

/** One version of a session, as the engine's `SessionInput`. */
export interface SubmittedSession extends Recording {
  finalText: string | null;
  templateText: string | null;
  excusedGaps: ExcusedGap[];
}

/** Uses a fixed number of statements. A session whose text is deleted has no streams and no text. */
export async function loadSubmittedSessions(
  db: Database,
  sessions: readonly SessionRecord[],
): Promise<SubmittedSession[]> {
  const extents = sessions.map(getReadableExtent);
  const [recordings, texts, earlierVersions, consentHistories] = await Promise.all([
    loadRecordings(db, extents),
    loadFinalTexts(db, sessions),
    loadEarlierVersionStates(db, sessions),
    loadConsentHistories(db, [...new Set(sessions.map(({ id }) => id))]),
  ]);
  const histories = sessions.map((session, index) => ({
    session,
    streams: recordings[index].streams,
    earlierVersions: earlierVersions[index],
    declinedPeriods: listDeclinedPeriods(consentHistories.get(session.id) ?? [], session.requiresConsent),
  }));
  // Most sessions can have no gap, and so need no arrival times.
  const arrivals = await loadBatchArrivals(
    db,
    histories.map(({ session, earlierVersions, declinedPeriods }, index) => {
      const isUnavailable = [session, ...earlierVersions].some((version) => version.wasRecordingUnavailable);
      const isDeclined = declinedPeriods.some(({ to }) => to > (session.writtenSince?.getTime() ?? -Infinity));
      return isUnavailable || isDeclined ? extents[index] : { id: session.id, batchCount: 0 };
    }),
  );
  const gapsBySession = histories.map((history, index) => findExcusedGaps({ ...history, arrivals: arrivals[index] }));
  const priorTexts = await loadPriorTexts(db, sessions, gapsBySession);
  return gapsBySession.map((gaps, index) => ({
    ...recordings[index],
    finalText: texts[index]?.finalText ?? null,
    templateText: texts[index]?.templateText ?? null,
    excusedGaps: gaps.map(({ cause, before, priorVersion }) => ({
      cause,
      before,
      priorText: priorVersion && priorTexts.get(priorVersion),
    })),
  }));
}

export async function loadSubmittedSession(db: Database, session: SessionRecord): Promise<SubmittedSession> {
  return (await loadSubmittedSessions(db, [session]))[0];
}

async function loadPriorTexts(
  db: Database,
  sessions: readonly SessionRecord[],
  gapsBySession: readonly FoundGap[][],
): Promise<Map<VersionState, string | undefined>> {
  const priorVersions = gapsBySession.flatMap((gaps, index) =>
    gaps.flatMap(({ priorVersion }) => (priorVersion ? [{ id: sessions[index].id, state: priorVersion }] : [])),
  );
  const texts = await loadFinalTexts(
    db,
    priorVersions.map(({ id, state }) => ({ ...state, id })),
  );
  return new Map(priorVersions.map(({ state }, index) => [state, texts[index]?.finalText]));
}
