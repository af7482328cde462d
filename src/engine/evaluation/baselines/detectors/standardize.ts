import { computeMean, computeStandardDeviation } from "../../../math/statistics.js";
import { toKnownColumns, isKnown, type Timings } from "../../../phrase/timings.js";

export type ScaleEstimator = (values: readonly number[]) => number;

/**
 * Returns a function that converts timings to standard scores, using the mean and scale of each column of `rows`. It
 * omits a column that is constant in `rows`, and maps an unknown timing to 0.
 */
export function createStandardizer(
  rows: readonly Timings[],
  estimateScale: ScaleEstimator = computeStandardDeviation,
): (timings: Timings) => number[] {
  const features = toKnownColumns(rows)
    .map((values, index) => ({ values, index }))
    .filter(({ values }) => values.some((value) => value !== values[0]))
    .map(({ values, index }) => ({ index, center: computeMean(values), scale: estimateScale(values) }));
  return (timings) =>
    features.map(({ index, center, scale }) => (isKnown(timings[index]) ? (timings[index] - center) / scale : 0));
}
