// The noise around a predicted timing has a two-piece Student's t distribution. The side above the mode can be wider,
// because a typist can always be slower than usual but hardly faster. The scale is √(variance × skew) above the mode
// and √(variance / skew) below it.
import { NOISE_VARIANCE_FRACTION } from "./parameters.js";
import type { NoiseShape } from "./types.js";

/** The noise variance of an average typist, in a context where the population has this `scale`. */
export function computeBaseVariance(scale: number): number {
  return NOISE_VARIANCE_FRACTION * scale * scale;
}

/** The inverse squared scale on the side of the mode where `residual` lies. */
export function computeSidePrecision(residual: number, variance: number, skew: number): number {
  return residual > 0 ? 1 / (variance * skew) : skew / variance;
}

export function getDegreesOfFreedom(residual: number, shape: NoiseShape): number {
  return residual > 0 ? shape.upperDegreesOfFreedom : shape.lowerDegreesOfFreedom;
}

/** The log density, up to a constant that is the same for all profiles. `squaredDistance` is precision × residual². */
export function computeLogDensity(
  squaredDistance: number,
  degreesOfFreedom: number,
  variance: number,
  skew: number,
): number {
  const logNormalizer = Math.log(variance * (skew + 1 / skew + 2));
  return -0.5 * (logNormalizer + (degreesOfFreedom + 1) * Math.log(1 + squaredDistance / degreesOfFreedom));
}
