import { getReportedKey } from "../keystrokes/key-identity.js";
import type { Batch, Edit, Keystroke, Stream, Typing } from "../keystrokes/types.js";
import { INITIAL_TEXT, isTyping } from "./input-types.js";
import type { ExcusedGap } from "./types.js";

export interface IndexedKeystroke {
  keystroke: Keystroke;
  /** In `Typing.keystrokes`. */
  index: number;
}

/** An interruption of a stream's recording. */
export interface Interruption {
  /** The index in the stream's edits of the first edit after it, which may be their count. */
  editIndex: number;
  /** Null for missing batches that no gap excuses. */
  gap: ExcusedGap | null;
}

/** The keystrokes and edits of one stream. Both are built on each read, so that few are in memory at a time. */
export interface StreamTimeline {
  readKeystrokes(): IndexedKeystroke[];
  readEdits(): Generator<Edit, undefined>;
  editCount: number;
  /** False for clients that send no edits, or only those of pastes. */
  hasTypingEdits: boolean;
  interruptions: Interruption[];
  /** False if no event has a `key`, in which case the characters were inferred from the US layout. */
  hasReportedKeys: boolean;
  /** The times of all presses and edits, ascending. */
  eventTimes: Float64Array;
  focusLossCount: number;
}

export function buildStreamTimelines(
  streams: readonly Stream[],
  typing: Typing,
  gaps: readonly ExcusedGap[],
): StreamTimeline[] {
  const indicesByStream = streams.map((): number[] => []);
  typing.keystrokes.forEach(({ stream }, index) => indicesByStream[stream].push(index));
  const gapsByStream = streams.map(() => new Map<number, ExcusedGap>());
  for (const gap of gaps) if (gap.before) gapsByStream.at(gap.before.stream)?.set(gap.before.batch, gap);
  return streams.map(({ batches }, streamIndex) => {
    const indices = indicesByStream[streamIndex];
    const times = indices.map((index) => typing.keystrokes[index].press);
    let hasTypingEdits = false;
    for (const edit of iterateEdits(batches)) {
      times.push(edit.time);
      hasTypingEdits ||= isEvidenceOfCompleteEdits(edit);
    }
    return {
      readKeystrokes: () => indices.map((index) => ({ keystroke: typing.keystrokes[index], index })),
      readEdits: () => iterateEdits(batches),
      editCount: times.length - indices.length,
      hasTypingEdits,
      interruptions: findInterruptions(batches, gapsByStream[streamIndex]),
      hasReportedKeys: batches.some(({ events }) => events.some(getReportedKey)),
      eventTimes: new Float64Array(times).sort(),
      focusLossCount: batches.reduce((count, batch) => count + batch.focusLosses.length, 0),
    };
  });
}

function* iterateEdits(batches: readonly Batch[]): Generator<Edit, undefined> {
  for (const { edits } of batches) yield* edits;
}

function isEvidenceOfCompleteEdits(edit: Edit): boolean {
  return isTyping(edit) || edit.inputType === INITIAL_TEXT || edit.inputType === "deleteContentBackward";
}

function findInterruptions(
  batches: readonly Batch[],
  gapByBatchNumber: ReadonlyMap<number, ExcusedGap>,
): Interruption[] {
  const interruptions: Interruption[] = [];
  let editIndex = 0;
  batches.forEach(({ number, edits }, index) => {
    const gap = gapByBatchNumber.get(number) ?? null;
    if (gap || (index > 0 && number !== batches[index - 1].number + 1)) interruptions.push({ editIndex, gap });
    editIndex += edits.length;
  });
  return interruptions;
}
