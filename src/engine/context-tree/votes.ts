import { TOLERANCE_MS } from "./parameters.js";

/** The paper's gdm, gdmed, gdwm and gdwmed. The last two are null if every distance has weight 0. */
export interface GlobalDistances {
  mean: number;
  median: number;
  weightedMean: number | null;
  weightedMedian: number | null;
}

export const GD_STATISTICS = ["mean", "median", "weightedMean", "weightedMedian"] as const;

/** The result of comparing a probe with one candidate: a row of the paper's Table 2. */
export interface Comparison {
  wordsFound: number;
  /** True if `wordsFound` is at least `minWordsFound`. */
  enoughWords: boolean;
  /** How many of the four gd values are the minimum among the compared candidates. */
  votes: number;
  /** Null if no word was found. */
  gd: GlobalDistances | null;
}

/** The score of a comparison in which no word was found. Every other score is higher. */
export const NO_MATCH_SCORE = -1;

/** Each of the four statistics gives one vote to every candidate within `TOLERANCE_MS` of its minimum. */
export function countVotes(candidates: readonly (GlobalDistances | null)[]): number[] {
  const votes = candidates.map(() => 0);
  for (const statistic of GD_STATISTICS) {
    const values = candidates.map((gd) => gd?.[statistic] ?? Infinity);
    const minimum = values.reduce((lowest, value) => Math.min(lowest, value), Number.MAX_VALUE);
    values.forEach((value, index) => {
      if (value <= minimum + TOLERANCE_MS) votes[index]++;
    });
  }
  return votes;
}

/** `votes` plus a tiebreaker of at most 0.5 that decreases with gdwm. Higher is better. */
export function computeComparisonScore({ votes, gd }: Pick<Comparison, "votes" | "gd">): number {
  if (gd === null) return NO_MATCH_SCORE;
  return votes + 1 / (2 + (gd.weightedMean ?? Infinity));
}

/**
 * The ranking of the context-tree method. Takes each candidate's `computeComparisonScore` and returns the candidates'
 * indices, best first: by votes, then by gdwm, with `NO_MATCH_SCORE` last. Ties keep their input order.
 */
export function rankByScore(scores: ArrayLike<number>): number[] {
  const indices = Array.from({ length: scores.length }, (_, index) => index);
  return indices.sort((first, second) => scores[second] - scores[first]);
}

/** `rankByScore` for comparisons whose scores are not yet computed. */
export function rankByVotes(comparisons: readonly Comparison[]): number[] {
  return rankByScore(comparisons.map(computeComparisonScore));
}
