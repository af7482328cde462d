import type { Keystroke } from "../keystrokes/types.js";
import { computeSpearmanCorrelation } from "../math/rank-statistics.js";
import { computeMedian, sum } from "../math/statistics.js";
import type { PhraseSample } from "../phrase/sample.js";

/** In keystrokes. Windows with the same keys have their latencies compared. */
const WINDOW_LENGTH = 30;
/** A person who types the same words twice seldom exceeds 0.9. A copy with 10 ms of jitter mostly does. */
const MIN_REPLAY_CORRELATION = 0.93;
/** The fraction of replayed windows that makes a session a replay. One or two chance correlations don't reach it. */
const MIN_REPLAYED_FRACTION = 0.25;
/** Limits the comparisons for each window, which keeps the time linear on a repetitive text. */
const MAX_CANDIDATE_COUNT = 8;
const HASH_BASE = 31;

/** No person repeats a phrase with half of its timings within this tolerance. */
const PHRASE_TOLERANCE_MS = 2;
const MIN_PHRASE_TIMING_COUNT = 8;

/** Returns a rolling hash of the keys of the window that starts at each index. */
function hashWindows(keystrokes: readonly Keystroke[], getKeyId: (code: string) => number): Int32Array {
  let outgoingFactor = 1;
  for (let power = 0; power < WINDOW_LENGTH; power++) outgoingFactor = Math.imul(outgoingFactor, HASH_BASE);
  const keyIds = keystrokes.map(({ code }) => getKeyId(code));
  const hashes = new Int32Array(Math.max(0, keyIds.length - WINDOW_LENGTH + 1));
  for (let index = 0, hash = 0; index < keyIds.length; index++) {
    const outgoing = index >= WINDOW_LENGTH ? Math.imul(keyIds[index - WINDOW_LENGTH], outgoingFactor) : 0;
    hash = (Math.imul(hash, HASH_BASE) + keyIds[index] - outgoing) | 0;
    if (index >= WINDOW_LENGTH - 1) hashes[index - WINDOW_LENGTH + 1] = hash;
  }
  return hashes;
}

function getWindowLatencies(keystrokes: readonly Keystroke[], start: number): number[] {
  return keystrokes
    .slice(start + 1, start + WINDOW_LENGTH)
    .map(({ press }, offset) => press - keystrokes[start + offset].press);
}

/**
 * True if much of `keystrokes` has the keys and the rhythm of a `stored` session, even shifted or scaled in time. With
 * `includedMask`, only the keystrokes that have 1 there count toward the fraction.
 */
export function isReplay(
  keystrokes: readonly Keystroke[],
  stored: readonly (readonly Keystroke[])[],
  includedMask?: Uint8Array,
): boolean {
  if (stored.length === 0) return false;
  const keyIds = new Map<string, number>();
  const getKeyId = (code: string): number => keyIds.get(code) ?? keyIds.set(code, keyIds.size + 1).size;
  const hashes = hashWindows(keystrokes, getKeyId);
  const startsByHash = new Map<number, number[]>();
  for (let start = 0; start < hashes.length; start += WINDOW_LENGTH) {
    startsByHash.set(hashes[start], [...(startsByHash.get(hashes[start]) ?? []), start].slice(0, MAX_CANDIDATE_COUNT));
  }

  const replayedStarts = new Set<number>();
  const comparisonCounts = new Map<number, number>();
  for (const source of stored) {
    hashWindows(source, getKeyId).forEach((hash, sourceStart) => {
      for (const start of startsByHash.get(hash) ?? []) {
        const comparisonCount = comparisonCounts.get(start) ?? 0;
        if (replayedStarts.has(start) || comparisonCount >= MAX_CANDIDATE_COUNT * stored.length) continue;
        comparisonCounts.set(start, comparisonCount + 1);
        const correlation = computeSpearmanCorrelation(
          getWindowLatencies(keystrokes, start),
          getWindowLatencies(source, sourceStart),
        );
        if (correlation >= MIN_REPLAY_CORRELATION) replayedStarts.add(start);
      }
    });
  }
  const countIncluded = (start: number, end: number): number =>
    includedMask ? sum(includedMask.subarray(start, end)) : end - start;
  const replayedCount = sum([...replayedStarts].map((start) => countIncluded(start, start + WINDOW_LENGTH)));
  const windowedCount = countIncluded(0, keystrokes.length - (keystrokes.length % WINDOW_LENGTH));
  return replayedCount > 0 && replayedCount >= MIN_REPLAYED_FRACTION * windowedCount;
}

/** True if `sample` has the text of a `stored` sample, and timings nearer to it than a person can repeat. */
export function isPhraseReplay(sample: PhraseSample, stored: readonly PhraseSample[]): boolean {
  const listTimings = ({ holds, latencies }: PhraseSample): (number | null)[] => [...holds, ...latencies];
  const timings = listTimings(sample);
  return stored.some((other) => {
    if (other.text !== sample.text) return false;
    const differences = listTimings(other).flatMap((time, index) =>
      time === null || timings[index] === null ? [] : [Math.abs(time - timings[index])],
    );
    return (
      differences.length >= MIN_PHRASE_TIMING_COUNT &&
      computeMedian(differences) <= PHRASE_TOLERANCE_MS &&
      Math.max(...differences) <= 4 * PHRASE_TOLERANCE_MS
    );
  });
}
