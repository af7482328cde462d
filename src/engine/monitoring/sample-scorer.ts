import { greatest, group } from "d3-array";
import { EMPTY_COHORT } from "../scoring/cohort.js";
import { computeLogLikelihoodRatio } from "../scoring/likelihood-ratio.js";
import { COHORT_SIZE, STRONG_MATCH_SCORE } from "../scoring/parameters.js";
import { computeHabitPenalty } from "./capitalization-habit.js";
import type { UserSample } from "./typist-samples.js";

/**
 * Scores pairs of a course's samples. A pair's score is the lower of two calibrated log10 likelihood ratios: that of
 * each sample under the other's profile, less a penalty if their habits differ. `ProseSample` caches raw scores, so none is
 * computed twice.
 */
export class SampleScorer {
  /** The longest sample of each user, for the `COHORT_SIZE` users for whom it is longest. */
  private readonly cohortSamples: UserSample[];
  private readonly cohorts = new Map<UserSample, UserSample[]>();

  constructor(samples: readonly UserSample[]) {
    this.cohortSamples = [...group(samples, ({ userId }) => userId).values()]
      .map((userSamples) => greatest(userSamples, ({ prose }) => prose.length) as UserSample)
      .sort((first, second) => second.prose.length - first.prose.length)
      .slice(0, COHORT_SIZE);
  }

  /** The pair's score without a cohort. If the first direction scores below `minScore`, that score is returned. */
  computeUnnormalizedScore(first: UserSample, second: UserSample, minScore = -Infinity): number {
    const penalty = computeHabitPenalty(first.habit, second.habit);
    const score = computeUnnormalizedRatio(first, second) - penalty;
    return score < minScore ? score : Math.min(score, computeUnnormalizedRatio(second, first) - penalty);
  }

  /** The pair's score, normalized by the other users' samples. It costs up to `COHORT_SIZE` raw scores for each. */
  computeScore(first: UserSample, second: UserSample): number {
    const ratio = Math.min(this.computeRatio(first, second), this.computeRatio(second, first));
    return ratio - computeHabitPenalty(first.habit, second.habit);
  }

  private computeRatio(probe: UserSample, claimed: UserSample): number {
    const members = this.getCohort(probe)
      .filter(({ userId }) => userId !== claimed.userId)
      .map(({ profile }) => profile);
    return computeLogLikelihoodRatio(probe.prose, claimed.profile, { ...EMPTY_COHORT, members });
  }

  /**
   * Omits the samples that match `probe` strongly, or a typist behind many users' work would normalize their own scores
   * away. At most half are omitted: what most of a course has in common, such as its language, is not one typist.
   */
  private getCohort(probe: UserSample): UserSample[] {
    let cohort = this.cohorts.get(probe);
    if (!cohort) {
      const others = this.cohortSamples.filter(({ userId }) => userId !== probe.userId);
      // Fills the cache of raw scores in one pass, which is faster than one profile at a time.
      probe.prose.computeRawScores(others.map(({ profile }) => profile));
      cohort = others
        .map((sample) => ({ sample, ratio: computeUnnormalizedRatio(probe, sample) }))
        .sort((first, second) => second.ratio - first.ratio)
        .filter(({ ratio }, rank) => ratio < STRONG_MATCH_SCORE || rank >= others.length / 2)
        .map(({ sample }) => sample);
      this.cohorts.set(probe, cohort);
    }
    return cohort;
  }
}

function computeUnnormalizedRatio(probe: UserSample, claimed: UserSample): number {
  return computeLogLikelihoodRatio(probe.prose, claimed.profile, EMPTY_COHORT);
}
