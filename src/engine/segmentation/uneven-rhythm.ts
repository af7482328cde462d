import { computeMean, computeQuantile } from "../math/statistics.js";
import { MIN_UNEVEN_KEYSTROKE_COUNT, UNEVEN_RHYTHM_QUANTILE, UNEVEN_RHYTHM_TESTS } from "./parameters.js";

/**
 * True if two typists seem to alternate in turns that are too short to be segments. It uses the means of
 * `logRatios` over sliding windows: many must be negative, and they must vary more than those of independent keystrokes
 * would. A genuine user on another keyboard has low means too, but not unevenly.
 */
export function hasUnevenRhythm(logRatios: Float64Array): boolean {
  if (logRatios.length < MIN_UNEVEN_KEYSTROKE_COUNT) return false;
  return UNEVEN_RHYTHM_TESTS.some((test) => isUnevenAtScale(logRatios, test));
}

function isUnevenAtScale(logRatios: Float64Array, test: (typeof UNEVEN_RHYTHM_TESTS)[number]): boolean {
  const { windowLength, maxLowMean, minDispersion, minDispersionZ } = test;

  const windowMeans = computeMovingAverage(logRatios, windowLength);
  if (computeQuantile(windowMeans, UNEVEN_RHYTHM_QUANTILE) >= maxLowMean) return false;

  const mean = computeMean(logRatios);
  const computeVariance = (values: Float64Array): number => computeMean(values.map((value) => (value - mean) ** 2));
  // This ratio is about 1 for independent keystrokes. Overlapping windows have 1.5 degrees of freedom per window length.
  const dispersion = (windowLength * computeVariance(windowMeans)) / computeVariance(logRatios);
  const standardError = Math.sqrt(2 / ((1.5 * logRatios.length) / windowLength));
  return dispersion > Math.max(minDispersion, 1 + minDispersionZ * standardError);
}

function computeMovingAverage(values: Float64Array, windowLength: number): Float64Array {
  const means = new Float64Array(values.length - windowLength + 1);
  let total = 0;
  values.forEach((value, index) => {
    total += value - (index >= windowLength ? values[index - windowLength] : 0);
    if (index >= windowLength - 1) means[index - windowLength + 1] = total / windowLength;
  });
  return means;
}
