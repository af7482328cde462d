import type { IndexRange } from "../likelihood/index.js";
import { computeMean } from "../math/statistics.js";
import { DIVIDING_LEVEL, SWITCH_COST } from "./parameters.js";

export interface LevelRange extends IndexRange {
  /** True if the range is in the state that fits the profile worse. */
  isLow: boolean;
}

/** Splits per-keystroke log ratios into alternating high and low ranges, in two passes that refine the level between. */
export function splitByLevel(logRatios: Float64Array): LevelRange[] {
  const firstPass = findViterbiPath(logRatios, clampDividingLevel(computeMean(logRatios)));
  if (firstPass.length < 2) return firstPass;
  const midpoint = (computeStateMean(logRatios, firstPass, true) + computeStateMean(logRatios, firstPass, false)) / 2;
  return findViterbiPath(logRatios, clampDividingLevel(midpoint));
}

function clampDividingLevel(level: number): number {
  return Math.min(DIVIDING_LEVEL.max, Math.max(DIVIDING_LEVEL.min, level));
}

function computeStateMean(logRatios: Float64Array, ranges: readonly LevelRange[], isLow: boolean): number {
  const rangesInState = ranges.filter((range) => range.isLow === isLow);
  return computeMean(rangesInState.flatMap(({ start, end }) => [...logRatios.subarray(start, end)]));
}

/**
 * Viterbi's algorithm for two states. A keystroke scores its log ratio minus `dividingLevel` in the high state, and 0
 * in the low state. Only `margin`, the high state's score minus the low state's, is stored: where its magnitude
 * exceeds `SWITCH_COST`, the best path is in the leading state whatever follows.
 */
function findViterbiPath(logRatios: Float64Array, dividingLevel: number): LevelRange[] {
  const margins = new Float64Array(logRatios.length);
  let margin = 0;
  logRatios.forEach((logRatio, index) => {
    margin = Math.max(-SWITCH_COST, Math.min(SWITCH_COST, margin)) + logRatio - dividingLevel;
    margins[index] = margin;
  });

  const ranges: LevelRange[] = [];
  let isLow = margin < 0;
  let end = logRatios.length;
  for (let index = end - 2; index >= 0; index--) {
    if (isLow ? margins[index] <= SWITCH_COST : margins[index] >= -SWITCH_COST) continue;
    ranges.push({ start: index + 1, end, isLow });
    end = index + 1;
    isLow = !isLow;
  }
  ranges.push({ start: 0, end, isLow });
  return ranges.reverse();
}
