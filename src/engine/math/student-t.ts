/**
 * The weight of a value when Student's t is fitted by iteratively reweighted least squares: (ν + 1) / (ν + d²).
 * It is near 1 for a typical value and tends to 0 for an outlier. `squaredDistance` is d², the squared residual
 * divided by the squared scale.
 */
export function computeRobustWeight(squaredDistance: number, degreesOfFreedom: number): number {
  return (degreesOfFreedom + 1) / (degreesOfFreedom + squaredDistance);
}
