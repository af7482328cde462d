import fc from "fast-check";
import {
  computeMean,
  computeMedian,
  computeQuantile,
  computeStandardDeviation,
} from "../../../src/engine/math/statistics.js";

test("computes the mean, median and standard deviation without changing the input", () => {
  const values = [9, 2, 4, 4, 5, 4, 7, 5];
  expect([computeMean(values), computeMedian(values), computeStandardDeviation(values)]).toEqual([5, 4.5, 2]);
  expect(values).toEqual([9, 2, 4, 4, 5, 4, 7, 5]);
});

test("a statistic of no values is NaN", () => {
  expect([computeMean([]), computeMedian([]), computeStandardDeviation([])]).toEqual([NaN, NaN, NaN]);
});

test("selection gives the quantiles that sorting does, ties included", () => {
  const samples = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 1, maxLength: 80, size: "max" });
  const property = fc.property(samples, fc.integer({ min: 0, max: 100 }), (values, percent) => {
    const sorted = values.toSorted((first, second) => first - second);
    const position = (percent / 100) * (values.length - 1);
    const [lower, upper] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
    expect(computeQuantile(values, percent / 100)).toBeCloseTo(lower + (upper - lower) * (position % 1), 9);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["equal", () => 7, 7],
  ["rising", (index: number) => index, 100_000],
  ["rising then falling", (index: number) => Math.min(index, 200_000 - index), 50_000],
])("finds the median of many %s values", (_, computeValue, expected) => {
  expect(computeMedian(Array.from({ length: 200_001 }, (_, index) => computeValue(index)))).toBe(expected);
});
