import { computeErrorRate } from "../scoring/error-rates.js";
import type { ErrorRates } from "../types.js";
import type { PhraseEvidence } from "./claim-model.js";
import { CALIBRATION, ERROR_LOG_ODDS } from "./parameters.js";

/** Converts a raw log ratio to a log10 likelihood ratio, given the enrollment size and the cohort size. */
export function calibratePhraseScore(
  { logRatio, timingCount }: PhraseEvidence,
  sampleCount: number,
  cohortSize: number,
): number {
  const { slope, offset, maxCohortBonus, halfSaturationCohortSize, halfSaturationSampleCount, maxTimingCount } =
    CALIBRATION;
  const lengthFactor = Math.min(1, maxTimingCount / timingCount);
  const enrollmentFactor = logRatio < 0 ? sampleCount / (sampleCount + halfSaturationSampleCount) : 1;
  const cohortBonus = (maxCohortBonus * cohortSize) / (cohortSize + halfSaturationCohortSize);
  return offset + cohortBonus + slope * lengthFactor * enrollmentFactor * logRatio;
}

export function estimatePhraseErrorRates(score: number, sampleCount: number): ErrorRates {
  const estimateRate = ({ constant, perScore, perInverseSampleCount }: typeof ERROR_LOG_ODDS.falseMatch): number =>
    computeErrorRate(constant + perScore * score + perInverseSampleCount / sampleCount);
  return {
    falseMatch: estimateRate(ERROR_LOG_ODDS.falseMatch),
    falseMismatch: estimateRate(ERROR_LOG_ODDS.falseMismatch),
  };
}
