import { computeMean } from "../math/statistics.js";
import { COHORT, IMPOSTOR_SCORE, MAX_WINDOW_KEYSTROKE_COUNT } from "./parameters.js";
import type { Probe } from "./probe.js";

/**
 * Cohort normalization: corrects a candidate's `score` by the scores of the same probe under the other candidates. If
 * the best of those are higher than impostors' usually are, the probe fits many profiles and the score is lowered. If
 * they are lower, it is raised.
 *
 * `score` is already relative to the background model, so an empty cohort gives no correction, and a small one gives
 * little. The result is multiplied by √n, so that its variance is about the same for any keystroke count n.
 * Only the top scores are used, so `cohortScores` may omit the lowest of the `cohortSize`.
 */
export function normalizeScore(
  probe: Probe,
  score: number,
  cohortScores: ArrayLike<number>,
  cohortSize = cohortScores.length,
): number {
  const lengthFactor = Math.sqrt(Math.min(probe.keystrokeCount, MAX_WINDOW_KEYSTROKE_COUNT));
  return (score - computeCohortCorrection(cohortScores, cohortSize)) * lengthFactor;
}

function computeCohortCorrection(cohortScores: ArrayLike<number>, cohortSize: number): number {
  if (cohortSize === 0) return 0;
  const topCount = Math.min(COHORT.maxTopCount, Math.ceil(COHORT.topFraction * cohortSize));
  const topScores = Float64Array.from(cohortScores).sort().subarray(-topCount);
  // The expected mean of the top scores is interpolated by the fraction of the cohort that they make up.
  const expectedMean = IMPOSTOR_SCORE.best + (IMPOSTOR_SCORE.mean - IMPOSTOR_SCORE.best) * (topCount / cohortSize);
  const weight = (COHORT.maxWeight * cohortSize) / (cohortSize + COHORT.halfWeightSize);
  return weight * (computeMean(topScores) - expectedMean);
}
