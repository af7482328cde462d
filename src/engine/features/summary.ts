// The second-order features of the survey cited in timings.ts, section 3.2.2.2.
import { max, min, rollup } from "d3-array";
import type { Keystroke } from "../keystrokes/types.js";
import { computeMean, computeStandardDeviation, sum } from "../math/statistics.js";
import { computeSlopes, filterKnownValues, type Series } from "./timings.js";

/**
 * The survey gives no bin width. This one exceeds the common 16 ms clock step, which would leave narrower bins
 * empty.
 */
const ENTROPY_BIN_WIDTH_MS = 20;

/** A statistic is null if the series has no values to compute it from. */
export interface Summary {
  count: number;
  min: number | null;
  max: number | null;
  mean: number | null;
  standardDeviation: number | null;
  meanAbsoluteSlope: number | null;
  entropy: number | null;
}

export function summarizeSeries(keystrokes: readonly Keystroke[], series: Series): Summary {
  const values = filterKnownValues(series);
  return {
    count: values.length,
    min: min(values) ?? null,
    max: max(values) ?? null,
    mean: computeOrNull(values, computeMean),
    standardDeviation: computeOrNull(values, computeStandardDeviation),
    meanAbsoluteSlope: computeOrNull(filterKnownValues(computeSlopes(keystrokes, series)).map(Math.abs), computeMean),
    entropy: computeOrNull(values, computeEntropy),
  };
}

export function computeOrNull(
  values: readonly number[],
  computeStatistic: (values: readonly number[]) => number,
): number | null {
  return values.length > 0 ? computeStatistic(values) : null;
}

/** The Shannon entropy of the histogram of `values`, in bits. */
function computeEntropy(values: readonly number[]): number {
  const probabilities = rollup(
    values,
    (bin) => bin.length / values.length,
    (value) => Math.floor(value / ENTROPY_BIN_WIDTH_MS),
  );
  return sum(Array.from(probabilities.values(), (probability) => probability * Math.log2(1 / probability)));
}
