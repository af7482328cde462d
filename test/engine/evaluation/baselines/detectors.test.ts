import { computeMean } from "../../../../src/engine/math/statistics.js";
import { DETECTORS } from "../../../../src/engine/evaluation/baselines/detectors/index.js";
import { toTimings } from "../../../../src/engine/phrase/timings.js";
import { simulatePhraseSamples } from "../../../support/phrase-samples.js";

const simulateTimings = (typistSeed: number, count: number, seed = 0) =>
  simulatePhraseSamples(typistSeed, count, seed).map(toTimings);
const genuine = simulateTimings(1, 20);
const cohort = [2, 3, 4, 5, 6].map((typistSeed) => simulateTimings(typistSeed, 10));
const genuineProbes = simulateTimings(1, 10, 100);
const impostorProbes = [20, 21, 22, 23, 24].flatMap((typistSeed) => simulateTimings(typistSeed, 2));

const toColumn = (values: number[]) => values.map((value) => [value]);

test("scaled Manhattan and the Gaussian give the values of their definitions", () => {
  const training = {
    genuine: [
      [10, 5, 100],
      [30, 5, 200],
    ],
    cohort: [],
  };
  expect(DETECTORS["scaled-manhattan"](training)([40, 9, 100])).toBe(-(20 / 10 + 50 / 50));
  expect(DETECTORS.gaussian(training)([40, 9, 100])).toBeCloseTo(Math.exp(-2) + Math.exp(-0.5));
});

test("the SVM's margin is 1 and −1 at two separable classes", () => {
  const score = DETECTORS.svm({ genuine: toColumn([9, 9, 11, 11]), cohort: [toColumn([20, 20, 20, 20])] });
  expect([9, 11, 20].map((value) => score([value]))).toEqual([1, 1, -1].map((margin) => expect.closeTo(margin, 2)));
});

describe.each(Object.entries(DETECTORS))("%s", (_name, detector) => {
  test.each([1, 2])("separates simulated typists with %d classes, deterministically", (classes) => {
    const training = { genuine, cohort: classes === 2 ? cohort : [] };
    const score = detector(training);
    const isOrdered = genuineProbes.flatMap((probe) =>
      impostorProbes.map((impostor) => Number(score(probe) > score(impostor))),
    );
    expect(computeMean(isOrdered)).toBeGreaterThan(0.9);
    expect(detector(training)(genuineProbes[0])).toBe(score(genuineProbes[0]));
  });

  test("ignores a timing that is unknown in training, and accepts samples with zero variance", () => {
    const score = detector({ genuine: genuine.map((timings) => timings.with(0, NaN)), cohort });
    expect(score(genuineProbes[0].with(0, 5000))).toBe(score(genuineProbes[0]));
    expect(detector({ genuine: Array(5).fill(genuine[0]), cohort: [] })(genuineProbes[0])).not.toBeNaN();
  });
});
