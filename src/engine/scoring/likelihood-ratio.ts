import type { Profile } from "../likelihood/index.js";
import { sum } from "../math/statistics.js";
import type { ProseSample } from "../quality/prose-sample.js";
import calibration from "./calibration.json" with { type: "json" };
import {
  computeCalibrationTerms,
  computeDotProduct,
  computeLengthWeight,
  filterComparableProfiles,
} from "./calibration-terms.js";
import type { Cohort } from "./cohort.js";
import { LANGUAGE_PENALTY, MIN_ENROLLED_KEYSTROKE_COUNT, MIN_RETAINED_SCORE_FRACTION } from "./parameters.js";
import { capScore } from "./score-cap.js";

/** Returns the score that users see: `computeLogLikelihoodRatio`, capped. */
export function computeScore(prose: ProseSample, claimed: Profile, cohort: Cohort): number {
  return capScore(computeLogLikelihoodRatio(prose, claimed, cohort));
}

/** Returns the calibrated log10 likelihood ratio of the claimed user against an impostor. */
export function computeLogLikelihoodRatio(prose: ProseSample, claimed: Profile, cohort: Cohort): number {
  const logRatio = computeCalibratedRatio(prose, claimed, cohort.members);
  if (logRatio <= 0) return logRatio;
  const languagePenalty = computeLanguagePenalty(prose, filterComparableProfiles(claimed, cohort.members).length);
  const penalty = Math.max(languagePenalty, computeNearestImpostorPenalty(prose, cohort));
  // A penalty can prevent a MATCH but never makes the ratio negative: the profile may be in English, and the nearest
  // impostor may be the same person under a second user ID.
  return Math.max(logRatio - penalty, logRatio * MIN_RETAINED_SCORE_FRACTION);
}

function computeCalibratedRatio(prose: ProseSample, claimed: Profile, cohortMembers: readonly Profile[]): number {
  return computeDotProduct(computeCalibrationTerms(prose, claimed, cohortMembers), calibration.weights);
}

/** The population model is English, so any profile in the probe's language beats it. This estimates by how much. */
function computeLanguagePenalty({ length, rareDigraphRate }: ProseSample, cohortSize: number): number {
  const { englishRate, samplingError, maxPenalty, halfWeightCohortSize } = LANGUAGE_PENALTY;
  const distanceFromEnglish = Math.sqrt(Math.max(0, rareDigraphRate - englishRate - samplingError / Math.sqrt(length)));
  const cohortWeight = cohortSize / (cohortSize + halfWeightCohortSize);
  return (maxPenalty * distanceFromEnglish * computeLengthWeight(length)) / (1 + cohortWeight);
}

/** Returns the log10 gain in the probe's likelihood under the impostor hypothesis if half of impostors are enrolled. */
function computeNearestImpostorPenalty(prose: ProseSample, { compared, gallerySize }: Cohort): number {
  const impostors = compared.filter(({ keystrokeCount }) => keystrokeCount >= MIN_ENROLLED_KEYSTROKE_COUNT);
  if (impostors.length === 0) return 0;
  // Fills the cache of raw scores in one pass, which is faster than one profile at a time.
  prose.computeRawScores(impostors);
  const ratios = impostors.map((impostor) => 10 ** computeCalibratedRatio(prose, impostor, []));
  return Math.log10((1 + sum(ratios) / gallerySize) / 2);
}
