import { computeKruskalWallisZ, computeSpearmanCorrelation } from "../../../src/engine/math/rank-statistics.js";

test("the rank statistics match their formulas on four values", () => {
  // One swap among four: 1 − 6 × 2 ÷ (4 × 15).
  expect(computeSpearmanCorrelation([1, 2, 3, 4], [10, 30, 20, 40])).toBeCloseTo(0.8);
  expect(computeSpearmanCorrelation([5, 5, 5], [1, 2, 3])).toBe(0);
  // Ranks ±0.5 and ±1.5 have variance 1.25, and each group's sum to ±2: H = 2 × 4 ÷ 1.25 ÷ 2.
  expect(computeKruskalWallisZ([1, 2, 3, 4], ["a", "a", "b", "b"])).toBeCloseTo((3.2 - 1) / Math.SQRT2);
});
