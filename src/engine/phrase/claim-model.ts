import { computeMean, sum } from "../math/statistics.js";
import { computeLogDensity } from "./density.js";
import { BACKGROUND_MODEL, PRACTICE_SHIFTS, SHIFT_SCALES, BETWEEN_USER_SCALES } from "./parameters.js";
import { type PhraseProfile, toPhraseProfile, toLogScale } from "./profile.js";
import { isKnown, getTimingKind, type Timings } from "./timings.js";

/** The profiles of the genuine hypothesis (`claimed`) and the impostor hypothesis (`background` and `cohort`). */
export interface ClaimModel {
  claimed: PhraseProfile;
  /** Models an impostor who is not enrolled. */
  background: PhraseProfile;
  /** The other enrolled users. Each profile is defined at every index at which `claimed` is. */
  cohort: PhraseProfile[];
}

export interface PhraseEvidence {
  /** The uncalibrated natural-log likelihood ratio of the genuine hypothesis to the impostor hypothesis. */
  logRatio: number;
  /** The number of timings that contributed to `logRatio`. */
  timingCount: number;
}

export function buildClaimModel(claimed: PhraseProfile, cohort: readonly PhraseProfile[]): ClaimModel {
  const background = cohort.length > 0 ? fitCohortBackground(claimed, cohort) : buildPriorBackground(claimed);
  return {
    claimed: applyPracticeShift(claimed),
    background,
    cohort: cohort.map((profile) => fillUnknownTimings(background, profile)),
  };
}

/** `timings` are in ms. The impostor hypothesis is an equal mixture of the background model and the cohort. */
export function computePhraseEvidence(timings: Timings, { claimed, background, cohort }: ClaimModel): PhraseEvidence {
  const probe = toLogScale(timings).map((value, index) => (isKnown(claimed.centers[index]) ? value : NaN));
  const impostorLogDensities = [computeLogDensity(probe, background)];
  if (cohort.length > 0) {
    impostorLogDensities.push(computeLogMeanExp(cohort.map((profile) => computeLogDensity(probe, profile))));
  }
  return {
    logRatio: computeLogDensity(probe, claimed) - computeLogMeanExp(impostorLogDensities),
    timingCount: probe.filter(isKnown).length,
  };
}

function computeLogMeanExp(logDensities: readonly number[]): number {
  const maxLogDensity = Math.max(...logDensities);
  return maxLogDensity + Math.log(computeMean(logDensities.map((value) => Math.exp(value - maxLogDensity))));
}

/** Lowers the centers by `PRACTICE_SHIFTS`: users type a phrase slightly faster after enrollment than during it. */
function applyPracticeShift(claimed: PhraseProfile): PhraseProfile {
  return {
    ...claimed,
    centers: claimed.centers.map((center, index) => center - PRACTICE_SHIFTS[getTimingKind(index)]),
  };
}

/** The background model without a cohort: the claimed profile, widened by the between-user variance. */
function buildPriorBackground({ centers, variances }: PhraseProfile): PhraseProfile {
  const widenedVariances = variances.map(
    (variance, index) => variance + BETWEEN_USER_SCALES[getTimingKind(index)] ** 2,
  );
  return { centers, variances: widenedVariances, shiftScales: SHIFT_SCALES.impostor };
}

/**
 * Fits the background model to the claimed profile and the cohort. A small cohort estimates the variance poorly, so it
 * is shrunk toward the variance of `buildPriorBackground`.
 */
function fitCohortBackground(claimed: PhraseProfile, cohort: readonly PhraseProfile[]): PhraseProfile {
  const { priorUserCount, residualVarianceFraction, minVarianceRatio } = BACKGROUND_MODEL;
  const fits = buildPriorBackground(claimed).variances.map((priorVariance, index) => {
    const knownProfiles = [claimed, ...cohort].filter(({ centers }) => isKnown(centers[index]));
    const center = computeMean(knownProfiles.map(({ centers }) => centers[index]));
    const sumOfSquares = sum(
      knownProfiles.map(({ centers, variances }) => (centers[index] - center) ** 2 + variances[index]),
    );
    const variance =
      (residualVarianceFraction * (sumOfSquares + priorUserCount * priorVariance)) /
      (knownProfiles.length + priorUserCount);
    // If the claimed profile were wider than the background, a probe far from every profile would favor the claim.
    return { center, variance: Math.max(variance, minVarianceRatio * claimed.variances[index]) };
  });
  return toPhraseProfile(fits, SHIFT_SCALES.impostor);
}

function fillUnknownTimings(fallback: PhraseProfile, profile: PhraseProfile): PhraseProfile {
  const sources = fallback.centers.map((_, index) => (isKnown(profile.centers[index]) ? profile : fallback));
  return {
    centers: sources.map(({ centers }, index) => centers[index]),
    variances: sources.map(({ variances }, index) => variances[index]),
    shiftScales: profile.shiftScales,
  };
}
