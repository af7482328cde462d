// A projection computes one GraphQL field from a session's repaired typing, so that only requested fields are
// computed and only their values are copied to the main thread.
import { sliceItems, type SliceRange } from "../../common/slices.js";
import { computeWordIntervals, extractWords, type Feature, type Word } from "../../engine/context-tree/words.js";
import { computeDifficulties } from "../../engine/features/difficulty.js";
import { computeOverallFeatures } from "../../engine/features/overall.js";
import { summarizeSeries, type Summary } from "../../engine/features/summary.js";
import {
  computeNgraphDurations,
  computeSlopes,
  type Series,
  type Timing,
  TIMING_EXTRACTORS,
} from "../../engine/features/timings.js";
import { computeWaveletCoefficients } from "../../engine/features/wavelet.js";
import type { Batch, Edit, KeyEvent, Keystroke, QualityReport, Typing } from "../../engine/keystrokes/types.js";
import type { SessionSize } from "../../store/records.js";
import type { SessionExtent } from "../../store/repositories/batches.js";
import { loadRecordings, type Recording } from "../recordings.js";
import type { TaskContext } from "../task-context.js";

/** A named kind of interval, or the duration of `ngraphLength` consecutive keystrokes. */
export type SeriesKind = Timing | { ngraphLength: number };

export interface SeriesSlice {
  kind: SeriesKind;
  range: SliceRange;
}

export type TimedWord = Word & Record<Feature, number[]>;

function computeSeries(keystrokes: readonly Keystroke[], kind: SeriesKind): Series {
  return typeof kind === "string"
    ? TIMING_EXTRACTORS[kind](keystrokes)
    : computeNgraphDurations(keystrokes, kind.ngraphLength);
}

export interface StreamSlice {
  /** Null selects every stream, in order. */
  streamId: string | null;
  range: SliceRange;
}

/** A session's repaired typing, with the streams that it is from. */
type ProjectedTyping = Typing & Pick<Recording, "streams">;

function listBatches({ streams }: ProjectedTyping, streamId: string | null): Batch[] {
  return streams
    .filter(({ externalId }) => streamId === null || externalId === streamId)
    .flatMap(({ batches }) => batches);
}

const PROJECTIONS = {
  listEvents: (typing: ProjectedTyping, { streamId, range }: StreamSlice): KeyEvent[] =>
    sliceItems(
      listBatches(typing, streamId).flatMap(({ events }) => events),
      range,
    ),

  listEdits: (typing: ProjectedTyping, { streamId, range }: StreamSlice): Edit[] =>
    sliceItems(
      listBatches(typing, streamId).flatMap(({ edits }) => edits),
      range,
    ),

  countKeystrokes: ({ keystrokes }: Typing): number => keystrokes.length,

  getQualityReport: ({ quality }: Typing): QualityReport => quality,

  listKeystrokes: ({ keystrokes }: Typing, range: SliceRange): Keystroke[] => sliceItems(keystrokes, range),

  listWords: ({ keystrokes }: Typing, range: SliceRange): TimedWord[] =>
    sliceItems(extractWords(keystrokes), range).map((word) => ({ ...word, ...computeWordIntervals(word) })),

  computeOverallFeatures,

  listDifficulties: ({ keystrokes }: Typing, range: SliceRange): Series =>
    sliceItems(computeDifficulties(keystrokes), range),

  summarizeSeries: ({ keystrokes }: Typing, kind: SeriesKind): Summary =>
    summarizeSeries(keystrokes, computeSeries(keystrokes, kind)),

  listSeriesValues: ({ keystrokes }: Typing, { kind, range }: SeriesSlice): Series =>
    sliceItems(computeSeries(keystrokes, kind), range),

  listSeriesSlopes: ({ keystrokes }: Typing, { kind, range }: SeriesSlice): Series =>
    sliceItems(computeSlopes(keystrokes, computeSeries(keystrokes, kind)), range),

  listWaveletCoefficients: ({ keystrokes }: Typing, { kind, range }: SeriesSlice): number[] =>
    sliceItems(computeWaveletCoefficients(computeSeries(keystrokes, kind)), range),
};

export type ProjectionName = keyof typeof PROJECTIONS;
export type ProjectionOutput<Name extends ProjectionName> = ReturnType<(typeof PROJECTIONS)[Name]>;
/** The arguments that follow the typing. */
export type ProjectionArgs<Name extends ProjectionName> =
  Parameters<(typeof PROJECTIONS)[Name]> extends [unknown, ...infer Args] ? Args : never;

export interface ProjectionRequest {
  session: SessionExtent & SessionSize;
  name: ProjectionName;
  args: unknown[];
}

function getExtentKey({ id, batchCount }: SessionExtent): string {
  return `${id}:${batchCount}`;
}

/** Returns the output of each request. The sessions are loaded together, and each is repaired once. */
export async function projectTypings({ db }: TaskContext, requests: readonly ProjectionRequest[]): Promise<unknown[]> {
  const sessions = [...new Map(requests.map(({ session }) => [getExtentKey(session), session])).values()];
  const recordings = await loadRecordings(db, sessions);
  const typings = new Map(
    recordings.map(({ typing, streams }, index) => [getExtentKey(sessions[index]), { ...typing, streams }]),
  );
  return requests.map(({ session, name, args }) => {
    const project = PROJECTIONS[name] as (typing: ProjectedTyping, ...args: unknown[]) => unknown;
    return project(typings.get(getExtentKey(session)) as ProjectedTyping, ...args);
  });
}
