import { computeMean } from "../../../../src/engine/math/statistics.js";
import { DETECTORS } from "../../../../src/engine/evaluation/baselines/detectors/index.js";
import { STEPS, applySteps } from "../../../../src/engine/evaluation/baselines/steps/index.js";
import { findFirstUserCluster } from "../../../../src/engine/evaluation/baselines/steps/user-groups.js";
import { toTimings } from "../../../../src/engine/phrase/timings.js";
import { simulatePhraseSamples } from "../../../support/phrase-samples.js";

const simulateTimings = (typistSeed: number, count: number, seed = 0) =>
  simulatePhraseSamples(typistSeed, count, seed).map(toTimings);
const genuine = simulateTimings(1, 20);
const cohort = [2, 3, 4, 5, 6].map((typistSeed) => simulateTimings(typistSeed, 10));
const genuineProbes = simulateTimings(1, 10, 100);
const impostorProbes = [20, 21, 22, 23, 24].flatMap((typistSeed) => simulateTimings(typistSeed, 2));

/** Returns the training set and the probe that the detector receives after `steps`. */
function captureDetectorInput(steps, training, probe = training.genuine[0], detector = DETECTORS["scaled-manhattan"]) {
  const input = { genuine: [], cohort: [], probe: [] };
  const trainAndCapture = (trainingSet) => {
    Object.assign(input, trainingSet);
    return (timings) => detector(trainingSet)((input.probe = timings));
  };
  applySteps(trainAndCapture, steps)({ cohort: [], ...training })(probe);
  return input;
}
const toColumn = (values: number[]) => values.map((value) => [value]);
const listKnownIndices = (timings: number[]) => timings.flatMap((timing, index) => (Number.isNaN(timing) ? [] : index));

test.each([
  ["outliers-500", [500, NaN, NaN]],
  ["outliers-750", [500, 750, NaN]],
])("%s filters every user's training data, but not the probe", (step, expected) => {
  const samples = toColumn([500, 750, 751]);
  expect(captureDetectorInput([step], { genuine: samples, cohort: [samples] }, [900])).toEqual({
    genuine: toColumn(expected),
    cohort: [toColumn(expected)],
    probe: [900],
  });
});

test("outliers-iqr replaces values outside the fences with inliers", () => {
  // The quartiles are 102 and 106, so the fences are 96 and 112.
  const inliers = [101, 102, 103, 104, 105, 106, 112];
  const input = captureDetectorInput(["outliers-iqr"], { genuine: toColumn([95, ...inliers, 400]) }, [400]);
  expect(input.genuine.slice(1, -1)).toEqual(toColumn(inliers));
  expect(inliers).toEqual(expect.arrayContaining([input.genuine[0][0], input.genuine[8][0]]));
  expect(input.probe).toEqual([400]);
});

test("log-normal follows its equation, with μ and σ from training alone", () => {
  // Here μ is ln 100 and σ is ln 2.
  const expectTransformed = (deviations: number) => expect.closeTo(1 / (1 + Math.exp(-1.7 * deviations)));
  const { probe } = captureDetectorInput(["log-normal"], { genuine: toColumn([50, 200]) }, [
    100,
    NaN,
    NaN,
    25,
    400,
    300,
  ]);
  expect(probe).toEqual([
    expectTransformed(0),
    NaN,
    NaN,
    expectTransformed(-2),
    expectTransformed(2),
    expect.closeTo(1 / (1 + Math.exp(-3.4)) - 0.5),
  ]);
});

test("filter keeps the 70% of timings with the lowest variance", () => {
  const deviations = [9, 1, 2, 8, 3, 4, 5, 10, 6, 7];
  const input = captureDetectorInput(["filter"], {
    genuine: [deviations.map(() => 100), deviations.map((deviation) => 100 + deviation)],
  });
  expect(listKnownIndices(input.genuine[0])).toEqual([1, 2, 4, 5, 6, 8, 9]);
});

test("wrapper drops a timing that raises the error rate", () => {
  // The second timing has drifted in the newest samples, and the impostor has its old value.
  const samples = [
    [100, 500],
    [101, 510],
    [99, 200],
    [100, 201],
    [102, 199],
    [101, 200],
  ];
  const input = captureDetectorInput(["wrapper"], {
    genuine: samples,
    cohort: [
      [
        [150, 200],
        [160, 201],
      ],
    ],
  });
  expect(listKnownIndices(input.genuine[0])).toEqual([0]);
});

test("groups clusters users with similar timings", () => {
  const users = [100, 300, 500, 700, 102, 302, 502, 702, 104].map((hold) => toColumn([hold]));
  expect(findFirstUserCluster(users).flat(2)).toEqual([100, 102, 104]);
});

test("groups keeps only holds if latencies raise the error rate", () => {
  const createSamples = (hold: number) =>
    [500, 510, 200, 201, 199, 200].map((latency, age) => [hold + (age % 3), latency, latency]);
  const input = captureDetectorInput(["groups"], {
    genuine: createSamples(100),
    cohort: [createSamples(150), createSamples(200)],
  });
  expect(listKnownIndices(input.genuine[0])).toEqual([0]);
});

test("the execution order does not depend on the order of the names", () => {
  const training = { genuine: toColumn([100, 200, 900]) };
  expect(captureDetectorInput(["log-normal", "outliers-500"], training).genuine[2]).toEqual([NaN]);
});

test("all steps combined still separate simulated typists", () => {
  const score = applySteps(DETECTORS["scaled-manhattan"], Object.keys(STEPS))({ genuine, cohort });
  expect(Math.min(...genuineProbes.map(score))).toBeGreaterThan(computeMean(impostorProbes.map(score)));
});
