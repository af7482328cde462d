export interface Interval {
  low: number;
  high: number;
}

/** The normal quantile that leaves 2.5% on each side. */
const Z_95 = 1.959964;

/** Wilson's 95% interval for a proportion of independent trials. Unlike the Wald interval, it is valid near 0. */
export function computeWilsonInterval(proportion: number, trialCount: number): Interval {
  const correction = Z_95 ** 2 / trialCount;
  const center = (proportion + correction / 2) / (1 + correction);
  const margin = (Z_95 * Math.sqrt((proportion * (1 - proportion) + correction / 4) / trialCount)) / (1 + correction);
  return { low: Math.max(0, center - margin), high: Math.min(1, center + margin) };
}
