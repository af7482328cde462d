import { computeMean } from "../math/statistics.js";
import { filterKnownValues, type Series } from "./timings.js";

/**
 * The orthonormal Haar transform of the non-null values of `series`, padded with their mean to a power-of-two length.
 * The approximation comes first, then the details from coarsest to finest.
 */
export function computeWaveletCoefficients(series: Series): number[] {
  const values = filterKnownValues(series);
  if (values.length === 0) return [];
  const coefficients = new Float64Array(2 ** Math.ceil(Math.log2(values.length))).fill(computeMean(values));
  coefficients.set(values);
  for (let half = coefficients.length / 2; half >= 1; half /= 2) {
    const level = coefficients.slice(0, 2 * half);
    for (let pair = 0; pair < half; pair++) {
      coefficients[pair] = (level[2 * pair] + level[2 * pair + 1]) / Math.SQRT2;
      coefficients[half + pair] = (level[2 * pair] - level[2 * pair + 1]) / Math.SQRT2;
    }
  }
  return Array.from(coefficients);
}
