import { sum } from "../math/statistics.js";
import { UNENROLLED_AUTHOR_PRIOR } from "./parameters.js";

export interface OpenSetPosterior {
  /** The probability that the first candidate is the author. */
  topCandidate: number;
  /** The probability that no candidate is. */
  unenrolled: number;
}

/**
 * Applies Bayes' rule to `candidateCount` equally likely candidates and an unenrolled author. `logRatios` holds the
 * log10 likelihood ratios of the best candidates, best first; the others are taken to have a ratio of 0.
 */
export function computeOpenSetPosterior(logRatios: readonly number[], candidateCount: number): OpenSetPosterior {
  const weights = logRatios.map((logRatio) => (10 ** logRatio * (1 - UNENROLLED_AUTHOR_PRIOR)) / candidateCount);
  const total = UNENROLLED_AUTHOR_PRIOR + sum(weights);
  return { topCandidate: weights[0] / total, unenrolled: UNENROLLED_AUTHOR_PRIOR / total };
}
