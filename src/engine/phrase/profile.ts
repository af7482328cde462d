import { computeRobustWeight } from "../math/student-t.js";
import {
  DEGREES_OF_FREEDOM,
  HALF_LIFE_SAMPLE_COUNT,
  LEARNING_SAMPLE_COUNT,
  MAX_SAMPLE_COUNT,
  PRIOR_SAMPLE_COUNT,
  LOG_TRANSFORM,
  SHIFT_SCALES,
  WITHIN_USER_SCALES,
} from "./parameters.js";
import { isKnown, type TimingKind, getTimingKind, type Timings, getColumnCount } from "./timings.js";

export interface PhraseProfile {
  /** The Student-t center and squared scale of each log-scale timing. NaN where no sample has that timing. */
  centers: number[];
  variances: number[];
  /** The standard deviation of the shift that all timings of a kind share. */
  shiftScales: Record<TimingKind, number>;
}

interface TimingFit {
  center: number;
  variance: number;
}

/** The first iteration has no robust weights, and the next two downweight outliers. More have no effect. */
const ITERATION_COUNT = 3;
const RECENCY_WEIGHTS = Array.from({ length: MAX_SAMPLE_COUNT }, (_, age) => 0.5 ** (age / HALF_LIFE_SAMPLE_COUNT));

/** Timings are roughly log-normal. RP is negative when keys overlap, so it uses asinh, which accepts either sign. */
export function toLogScale(timings: Timings): Timings {
  return timings.map((timing, index) => {
    if (getTimingKind(index) === "RP") return Math.asinh(timing / LOG_TRANSFORM.asinhScaleMs);
    return Math.log(Math.max(0, timing) + LOG_TRANSFORM.offsetMs);
  });
}

/** `samples` are in ms, newest first. Older samples have lower weights, so the profile follows the user's drift. */
export function fitPhraseProfile(samples: readonly Timings[]): PhraseProfile {
  const rows = samples.slice(0, MAX_SAMPLE_COUNT).map(toLogScale);
  const fits = Array.from({ length: getColumnCount(rows) }, (_, index) => fitTiming(rows, index));
  const { PR, PP, RP } = SHIFT_SCALES.genuine;
  const learningFactor = 1 + LEARNING_SAMPLE_COUNT / rows.length;
  return toPhraseProfile(fits, { PR, PP: PP * learningFactor, RP: RP * learningFactor });
}

export function toPhraseProfile(fits: readonly TimingFit[], shiftScales: PhraseProfile["shiftScales"]): PhraseProfile {
  return { centers: fits.map(({ center }) => center), variances: fits.map(({ variance }) => variance), shiftScales };
}

export function computeResidualWeight(residual: number, variance: number): number {
  return computeRobustWeight((residual * residual) / variance, DEGREES_OF_FREEDOM);
}

function fitTiming(rows: readonly Timings[], index: number): TimingFit {
  const priorSumOfSquares = PRIOR_SAMPLE_COUNT * WITHIN_USER_SCALES[getTimingKind(index)] ** 2;
  let center = NaN;
  let variance = NaN;
  let effectiveCount = 0;
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    let weightSum = 0;
    let weightedSum = 0;
    let weightedSumOfSquares = 0;
    effectiveCount = 0;
    for (let age = 0; age < rows.length; age++) {
      const value = rows[age][index];
      if (!isKnown(value)) continue;
      const weight = RECENCY_WEIGHTS[age] * (iteration === 0 ? 1 : computeResidualWeight(value - center, variance));
      effectiveCount += RECENCY_WEIGHTS[age];
      weightSum += weight;
      weightedSum += weight * value;
      weightedSumOfSquares += weight * value * value;
    }
    center = weightedSum / weightSum;
    // Estimating the center uses one degree of freedom.
    variance =
      (weightedSumOfSquares - weightedSum * center + priorSumOfSquares) / (effectiveCount - 1 + PRIOR_SAMPLE_COUNT);
  }
  // The predictive variance includes the uncertainty of the center.
  return { center, variance: variance * (1 + 1 / effectiveCount) };
}
