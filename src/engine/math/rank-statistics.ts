import { computeMean } from "./statistics.js";

/** Returns ranks scaled to mean 0 and variance 1. Ties get their mean rank, and equal values all get 0. */
function computeStandardizedRanks(values: readonly number[]): number[] {
  const order = [...values.keys()].sort((first, second) => values[first] - values[second]);
  const ranks = new Array<number>(values.length);
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    for (let index = start; index < end; index++) ranks[order[index]] = (start + end - values.length) / 2;
  }
  const deviation = Math.sqrt(computeMean(ranks.map((rank) => rank * rank))) || 1;
  return ranks.map((rank) => rank / deviation);
}

export function computeSpearmanCorrelation(first: readonly number[], second: readonly number[]): number {
  const secondRanks = computeStandardizedRanks(second);
  return computeMean(computeStandardizedRanks(first).map((rank, index) => rank * secondRanks[index]));
}

/**
 * Returns the Kruskal–Wallis H statistic as a z-score, which is about standard normal if the values don't depend on
 * their group. `groups[i]` is the group of `values[i]`.
 */
export function computeKruskalWallisZ(values: readonly number[], groups: readonly string[]): number {
  const totals = new Map<string, { sum: number; count: number }>();
  computeStandardizedRanks(values).forEach((rank, index) => {
    const { sum, count } = totals.get(groups[index]) ?? { sum: 0, count: 0 };
    totals.set(groups[index], { sum: sum + rank, count: count + 1 });
  });
  const h = [...totals.values()].reduce((total, { sum, count }) => total + (sum * sum) / count, 0);
  const degreesOfFreedom = Math.max(1, totals.size - 1);
  return (h - degreesOfFreedom) / Math.sqrt(2 * degreesOfFreedom);
}
