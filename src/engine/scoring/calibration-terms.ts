import { computeSittingDistance, normalizeScore, type Profile } from "../likelihood/index.js";
import { sum } from "../math/statistics.js";
import type { ProseSample } from "../quality/prose-sample.js";
import {
  HALF_WEIGHT_COHORT_SIZE,
  HALF_WEIGHT_KEYSTROKE_COUNT,
  MAX_KEYBOARD_HOLD_SHIFT,
  MIN_ENROLLED_KEYSTROKE_COUNT,
  RECOMMENDED_ENROLLED_KEYSTROKE_COUNT,
} from "./parameters.js";

/** The calibrated likelihood ratio is a weighted sum of these terms. scripts/calibrate.ts fits the weights. */
export type CalibrationTerms = Record<
  "constant" | "claimedScore" | "cohortScore" | "cohortSize" | "cohortShrinkage" | "holdShift",
  number
>;

export function computeCalibrationTerms(
  prose: ProseSample,
  claimed: Profile,
  cohort: readonly Profile[],
): CalibrationTerms {
  const members = filterComparableProfiles(claimed, cohort);
  const [claimedScore, ...memberScores] = prose.computeRawScores([claimed, ...members]);
  const { probe } = prose;
  const weight = computeLengthWeight(prose.length);
  const memberWeight = weight / (members.length + HALF_WEIGHT_COHORT_SIZE);
  return {
    constant: 1,
    claimedScore: weight * claimedScore,
    // The cohort normalization's offset, in the units of a raw score.
    cohortScore: (weight * normalizeScore(probe, 0, memberScores)) / normalizeScore(probe, 1, []),
    // These two terms subtract what a cohort of this size and shrinkage scores on any probe.
    cohortSize: memberWeight * members.length,
    cohortShrinkage: memberWeight * sum(members.map(computeShrinkage)),
    // Refunds part of the raw score's loss from a shift of all hold times, which a change of keyboard causes.
    // The shift is estimated from the same keystrokes as the score, so the length weight applies twice.
    holdShift: weight ** 2 * Math.min(computeSittingDistance(probe, claimed).hold, MAX_KEYBOARD_HOLD_SHIFT),
  };
}

export function computeDotProduct<Name extends string>(
  terms: Record<Name, number>,
  weights: Record<Name, number>,
): number {
  return sum((Object.keys(terms) as Name[]).map((name) => terms[name] * weights[name]));
}

/** Returns a weight from 0 to 1. It saturates, since more typing reduces noise but not the variation between days. */
export function computeLengthWeight(keystrokeCount: number): number {
  return keystrokeCount / (keystrokeCount + HALF_WEIGHT_KEYSTROKE_COUNT);
}

/** Removes the profiles that are much smaller than `claimed`. Their scores near 0 would pass for close impostors'. */
export function filterComparableProfiles(claimed: Profile, cohort: readonly Profile[]): Profile[] {
  const minKeystrokeCount = Math.min(RECOMMENDED_ENROLLED_KEYSTROKE_COUNT, claimed.keystrokeCount / 2);
  return cohort.filter(({ keystrokeCount }) => keystrokeCount >= minKeystrokeCount);
}

/** A small profile is shrunk toward the population, so its raw scores are near 0 on any probe. */
function computeShrinkage({ keystrokeCount }: Profile): number {
  return Math.sqrt(RECOMMENDED_ENROLLED_KEYSTROKE_COUNT / (keystrokeCount + MIN_ENROLLED_KEYSTROKE_COUNT));
}
