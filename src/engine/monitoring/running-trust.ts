import { repair } from "../keystrokes/repair.js";
import type { Batch } from "../keystrokes/types.js";
import type { Profile } from "../likelihood/index.js";
import { sum } from "../math/statistics.js";
import { DEFECT_CONTEXT_KEYSTROKE_COUNT } from "./parameters.js";
import { INITIAL_TRUST_STATE, type TrustState, updateTrust } from "./trust.js";

/**
 * How many earlier batches are repaired together with each new one. A key can go down in one batch and up in the
 * next, and a keystroke's score and defect depend on the keystrokes before it. More than `min` are used only as far as
 * needed for `MIN_CONTEXT_EVENT_COUNT` events.
 */
export const CONTEXT_BATCH_COUNT = { min: 3, max: 60 };
const MIN_CONTEXT_EVENT_COUNT = 2 * DEFECT_CONTEXT_KEYSTROKE_COUNT;

export interface RunningTrust extends TrustState {
  /** How many times `alarm` has turned true, so that a reader can detect an alarm that has since cleared. */
  alarmCount: number;
}

export interface SequencedBatch extends Batch {
  streamId: number;
  /** The batch's index in order of arrival, across all streams of the session. */
  arrival: number;
}

/** True if `contextBatches`, which directly precede a batch, are all the context that it needs. */
export function isContextSufficient(contextBatches: readonly Batch[]): boolean {
  if (contextBatches.length < CONTEXT_BATCH_COUNT.min) return false;
  const eventCount = sum(contextBatches.map(({ events }) => events.length));
  return eventCount >= MIN_CONTEXT_EVENT_COUNT || contextBatches.length >= CONTEXT_BATCH_COUNT.max;
}

/** Scores the last of `recentBatches`. The others are context. */
function applyBatch(trust: RunningTrust, recentBatches: readonly SequencedBatch[], profile: Profile): RunningTrust {
  const batch = recentBatches[recentBatches.length - 1];
  const batches = recentBatches
    .filter(({ streamId, number }) => streamId === batch.streamId && number <= batch.number)
    .sort((first, second) => first.number - second.number);
  const { keystrokes } = repair([{ batches }]);
  const startTime = batch.events.reduce((earliest, { time }) => Math.min(earliest, time), Infinity);
  const precedingKeystrokes = keystrokes.filter(({ press }) => press < startTime);
  const newKeystrokes = keystrokes.filter(({ press }) => press >= startTime);
  const next = updateTrust(trust, newKeystrokes, profile, precedingKeystrokes);
  return { ...next, alarmCount: trust.alarmCount + Number(next.alarm && !trust.alarm) };
}

/**
 * Updates `trust` with each batch whose `arrival` is at least `firstArrival`. `batches` must be in order of arrival,
 * and should include enough earlier ones for `isContextSufficient`. A null `trust` stands for the initial state.
 */
export function updateRunningTrust(
  trust: RunningTrust | null,
  batches: readonly SequencedBatch[],
  firstArrival: number,
  profile: Profile,
): RunningTrust {
  let state = trust ?? { ...INITIAL_TRUST_STATE, alarmCount: 0 };
  for (const [index, { arrival }] of batches.entries()) {
    if (arrival < firstArrival) continue;
    let contextStart = index;
    while (contextStart > 0 && !isContextSufficient(batches.slice(contextStart, index))) contextStart--;
    state = applyBatch(state, batches.slice(contextStart, index + 1), profile);
  }
  return state;
}
