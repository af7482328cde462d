import type { Keystroke } from "../../keystrokes/types.js";
import { findDefectiveIndices, type RangeCosts } from "../defective-ranges.js";
import { MIN_HOLD_MS } from "../parameters.js";

/** How each hold is scored by its difference from the previous one. */
interface HoldComparison {
  toleranceMs: number;
  similarScore: number;
  differentScore: number;
  costs: RangeCosts;
}

/** On a 16 ms clock, up to half of a steady typist's holds equal the previous one, so a range needs 25 keys. */
const EXACT: HoldComparison = { toleranceMs: 5, similarScore: 0.5, differentScore: -2, costs: { seam: 6, edge: 3 } };
/** The steadiest of 1,000 KLiCKe typists exceeds this tolerance with 1 hold in 10, so a range needs 100 keys. */
const JITTERED: HoldComparison = {
  toleranceMs: 20,
  similarScore: 0.15,
  differentScore: -2.5,
  costs: { seam: 8, edge: 6 },
};

/** Returns the indices in the ranges where a timer released the keys, as some remote desktops and loggers do. */
export function findConstantHolds(keystrokes: readonly Keystroke[]): number[] {
  return findSimilarHolds(keystrokes, EXACT);
}

/** The same for a timer with jitter, or one that is read on a 16 ms clock. */
export function findJitteredHolds(keystrokes: readonly Keystroke[]): number[] {
  return findSimilarHolds(keystrokes, JITTERED);
}

function findSimilarHolds(
  keystrokes: readonly Keystroke[],
  { toleranceMs, similarScore, differentScore, costs }: HoldComparison,
): number[] {
  let previousHold = NaN;
  const scores = keystrokes.map(({ code, press, release }, index) => {
    // Repeated presses of one key have similar holds.
    if (release === null || release - press < MIN_HOLD_MS || code === keystrokes[index - 1]?.code) return 0;
    const difference = Math.abs(release - press - previousHold);
    previousHold = release - press;
    if (Number.isNaN(difference)) return 0;
    return difference <= toleranceMs ? similarScore : differentScore;
  });
  return findDefectiveIndices(keystrokes, (_, index) => scores[index], costs);
}
