// Finds the points of a recording before which the user could not be recorded. It reads only times that never change,
// and none after the hand-in, so a later decision or notice can't change the gaps of a closed version.
import type { ExcusedGap } from "../engine/composition/types.js";
import type { SessionRecord } from "../store/records.js";
import type { BatchArrival, StoredStream } from "../store/repositories/batches.js";
import type { ConsentChange } from "../store/repositories/consents.js";
import type { VersionState } from "../store/repositories/versions.js";

/** Milliseconds since the epoch, from `from` (inclusive) to `to` (exclusive). Either may be infinite. */
export interface Period {
  from: number;
  to: number;
}

export interface RecordingHistory {
  session: SessionRecord;
  streams: readonly StoredStream[];
  arrivals: readonly BatchArrival[];
  earlierVersions: readonly VersionState[];
  /** Disjoint and in order. */
  declinedPeriods: readonly Period[];
}

export interface FoundGap extends Pick<ExcusedGap, "cause" | "before"> {
  /** The last version that was handed in before the gap began. The gap doesn't excuse its text. */
  priorVersion?: VersionState;
}

/** A batch that shows that recording worked at `time`. */
interface RecordedPoint {
  position: ExcusedGap["before"];
  arrival: number;
  time: number;
  /** True unless the stream has the batch with the previous number. */
  isAfterBreak: boolean;
}

/** The batches of one version: those with `from <= arrival < to`. */
interface VersionRange {
  from: number;
  to: number;
  priorVersionCount: number;
}

/** The periods in which the user could not be recorded. With `requiresConsent`, only the state GIVEN allows it. */
export function listDeclinedPeriods(history: readonly ConsentChange[], requiresConsent: boolean): Period[] {
  return history.flatMap(({ since, state, mayRecord }, index) => {
    if (requiresConsent ? state === "GIVEN" : mayRecord) return [];
    return [{ from: since?.getTime() ?? -Infinity, to: history[index + 1]?.since?.getTime() ?? Infinity }];
  });
}

/** In order of arrival. A gap that has both causes is DECLINED. */
export function findExcusedGaps(history: RecordingHistory): FoundGap[] {
  const { session, earlierVersions, declinedPeriods } = history;
  const closedAt = session.closedAt?.getTime() ?? Infinity;
  const unavailableRanges = listUnavailableRanges(history);
  const gaps: FoundGap[] = [];
  let previousTime = session.writtenSince?.getTime() ?? -Infinity;
  let previousArrival = -1;
  let periodIndex = 0;
  let lastPriorVersionCount = 0;

  const handIn = { position: null, arrival: Infinity, time: closedAt, isAfterBreak: true };
  for (const { position, arrival, time, isAfterBreak } of [...listRecordedPoints(history), handIn]) {
    while (declinedPeriods[periodIndex]?.to <= previousTime) periodIndex++;
    const declinedFrom = declinedPeriods.at(periodIndex)?.from;
    const isDeclined = declinedFrom !== undefined && declinedFrom <= Math.min(time, closedAt);
    const unavailable = unavailableRanges.find(
      ({ from, to }) =>
        from <= arrival && previousArrival < to && (isAfterBreak || previousArrival < from || to <= arrival),
    );
    if (isDeclined || unavailable) {
      const priorVersionCount = Math.min(
        isDeclined ? earlierVersions.filter((version) => version.closedAt.getTime() < declinedFrom).length : Infinity,
        unavailable?.priorVersionCount ?? Infinity,
      );
      // Naming a version at every gap would make the engine's input quadratic.
      const isNamed = priorVersionCount > lastPriorVersionCount || position === null;
      const priorVersion = isNamed ? earlierVersions[priorVersionCount - 1] : undefined;
      gaps.push({ cause: isDeclined ? "DECLINED" : "UNAVAILABLE", before: position, priorVersion });
      lastPriorVersionCount = Math.max(lastPriorVersionCount, priorVersionCount);
    }
    // A late batch was typed at an unknown time before the hand-in, so it doesn't show when recording last worked.
    if (time <= closedAt) previousTime = Math.max(previousTime, time);
    previousArrival = arrival;
  }
  return gaps;
}

/** Recording may have been missing at either end of each range, and at each break within it. */
function listUnavailableRanges({ session, earlierVersions }: RecordingHistory): VersionRange[] {
  return [...earlierVersions, session].flatMap(({ wasRecordingUnavailable }, index) => {
    const from = earlierVersions[index - 1]?.batchesAtClose ?? 0;
    const to = earlierVersions[index]?.batchesAtClose ?? Infinity;
    return wasRecordingUnavailable ? [{ from, to, priorVersionCount: index }] : [];
  });
}

/** An empty batch, such as one that an integration sends at hand-in, doesn't show that the recorder was running. */
function listRecordedPoints({ streams, arrivals }: RecordingHistory): RecordedPoint[] {
  const streamsById = new Map(
    streams.map(({ externalId, batches }, streamIndex) => [
      externalId,
      { streamIndex, batchesByNumber: new Map(batches.map((batch) => [batch.number, batch])) },
    ]),
  );
  return arrivals.flatMap(({ streamId, number, arrival, receivedAt }) => {
    const stream = streamsById.get(streamId);
    const batch = stream?.batchesByNumber.get(number);
    if (!stream || !batch || batch.events.length + batch.edits.length === 0) return [];
    const position = { stream: stream.streamIndex, batch: batch.number };
    return [
      { position, arrival, time: receivedAt.getTime(), isAfterBreak: !stream.batchesByNumber.has(batch.number - 1) },
    ];
  });
}
