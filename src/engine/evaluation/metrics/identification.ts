import { range } from "d3-array";
import { type Estimate, type Resampler, estimateProportion, type Trial } from "./resampling.js";

/** The number of candidates that the `authorship` query returns by default. */
export const MAX_RANK = 10;

export interface RankedTrial extends Trial {
  /** The typist's 1-based rank among the candidates. */
  rank: number;
}

export interface IdentificationMetrics {
  probes: number;
  /** The rank-1 error rate: the fraction of probes whose top candidate is not their typist. */
  wrong: Estimate;
  /** The cumulative match curve: element k is the fraction of probes whose typist has rank k + 1 or better. */
  withinRank: Estimate[];
}

/** Ties count against the author, who ranks after every candidate with an equal score. */
export function computeRank(scores: readonly number[], authorIndex: number): number {
  return scores.filter((score) => !(score < scores[authorIndex])).length;
}

/** Null if `trials` is empty. */
export function computeIdentificationMetrics(
  trials: readonly RankedTrial[],
  resample: Resampler,
): IdentificationMetrics | null {
  if (trials.length === 0) return null;
  return {
    probes: trials.length,
    wrong: estimateProportion(trials, ({ rank }) => rank > 1, resample),
    withinRank: range(1, MAX_RANK + 1).map((maxRank) =>
      estimateProportion(trials, ({ rank }) => rank <= maxRank, resample),
    ),
  };
}
