import type { Keystroke } from "../keystrokes/types.js";

/** The evidence that a range needs, in the units of its scores. */
export interface RangeCosts {
  /** The cost of each end of a range that has other keystrokes beside it. */
  seam: number;
  /** The cost of each end that coincides with the end of a stream, or with a missing batch. */
  edge: number;
}

/** Positive for evidence of the defect, negative for evidence against it. */
export type KeystrokeScorer = (keystroke: Keystroke, index: number) => number;

/**
 * Returns the ascending indices in the ranges that maximize the sum of their scores minus their costs: the Viterbi path
 * of a two-state model. So a range ends where its evidence does, and is found whatever surrounds it.
 */
export function findDefectiveIndices(
  keystrokes: readonly Keystroke[],
  computeScore: KeystrokeScorer,
  { seam, edge }: RangeCosts,
): number[] {
  // By keystroke: the total of the best path that ends inside a range, minus that of the best one that ends outside.
  const margins = new Float64Array(keystrokes.length);
  for (let index = 0; index < keystrokes.length; index++) {
    const carried = isRunStart(keystrokes, index) ? -edge : Math.max(-seam, Math.min(seam, margins[index - 1]));
    margins[index] = carried + computeScore(keystrokes[index], index);
  }

  const indices: number[] = [];
  let isInside = false;
  for (let index = keystrokes.length - 1; index >= 0; index--) {
    if (index === keystrokes.length - 1 || isRunStart(keystrokes, index + 1)) isInside = margins[index] > edge;
    else isInside = margins[index] > (isInside ? -seam : seam);
    if (isInside) indices.push(index);
  }
  return indices.reverse();
}

function isRunStart(keystrokes: readonly Keystroke[], index: number): boolean {
  return index === 0 || !keystrokes[index].follows || keystrokes[index].stream !== keystrokes[index - 1].stream;
}
