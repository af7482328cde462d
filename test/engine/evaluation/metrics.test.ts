import fc from "fast-check";
import { computeCalibration } from "../../../src/engine/evaluation/metrics/calibration.js";
import {
  computeEqualErrorRate,
  prepareErrorCurve,
  findFrrAtFar,
} from "../../../src/engine/evaluation/metrics/error-curve.js";
import { computeIdentificationMetrics, computeRank } from "../../../src/engine/evaluation/metrics/identification.js";
import { computeWilsonInterval } from "../../../src/engine/evaluation/metrics/interval.js";
import { computePassageMetrics } from "../../../src/engine/evaluation/metrics/passages.js";
import { createResampler, estimateProportion } from "../../../src/engine/evaluation/metrics/resampling.js";
import { computeVerificationMetrics } from "../../../src/engine/evaluation/metrics/verification.js";

const createTrials = (typist, claimed, scores) => scores.map((score) => ({ typist, claimed, score }));
const buildCurve = (genuine, impostor) =>
  prepareErrorCurve(createTrials(0, 0, genuine), createTrials(1, 0, impostor))();
const resample = createResampler(2);

describe("the equal error rate", () => {
  test.each([
    ["that do not overlap", [3, 4], [1, 2], 0],
    ["in reverse order", [1, 2], [3, 4], 1],
    ["all tied", [1, 1], [1, 1, 1], 0.5],
    // At 4.5 one genuine score of four is below, and one impostor's of four above.
    ["overlapping", [3, 5, 6, 7], [0, 1, 4, 5.5], 0.25],
    // FAR stays at 1/5 while FRR steps from 0 to 1/2.
    ["of unequal counts", [2, 9], [0, 0, 0, 1, 3], 0.2],
    // The tie is a line from (1/2, 0) to (0, 1/4).
    ["tied across the crossing", [1, 2, 2, 2], [0, 1], 1 / 6],
    ["infinite", [-Infinity, 1], [-Infinity, -Infinity], 1 / 3],
  ])("of scores %s", (_, genuine, impostor, expected) => {
    expect(computeEqualErrorRate(buildCurve(genuine, impostor))).toBeCloseTo(expected, 12);
  });

  test("without ties is the minimum over thresholds of max(FAR, FRR)", () => {
    const scores = fc.uniqueArray(fc.integer({ min: 0, max: 99 }), { minLength: 1, maxLength: 20 });
    const property = fc.property(scores, scores, (genuine, integers) => {
      const impostor = integers.map((score) => score + 0.5);
      const maxErrorRates = [...genuine, ...impostor, Infinity].map((threshold) =>
        Math.max(
          genuine.filter((score) => score < threshold).length / genuine.length,
          impostor.filter((score) => score >= threshold).length / impostor.length,
        ),
      );
      expect(computeEqualErrorRate(buildCurve(genuine, impostor))).toBeCloseTo(Math.min(...maxErrorRates), 12);
    });
    fc.assert(property, { seed: 1 });
  });

  test("per person is 0 when each user's scores are separable but no global threshold separates them", () => {
    const scored = [
      createTrials(0, 0, [2, 3]),
      createTrials(1, 0, [0, 1]),
      createTrials(1, 1, [12, 13]),
      createTrials(0, 1, [10, 11]),
    ];
    expect(computeVerificationMetrics(scored.flat(), () => true, resample)).toMatchObject({
      genuineTrials: 4,
      impostorTrials: 4,
      eer: { value: 0.5 },
      eerPerPerson: { value: 0 },
      frrAtFarOf1In100: { value: 0.5 },
    });
    expect(computeVerificationMetrics(scored[0], () => true, resample)).toBeNull();
  });
});

test("findFrrAtFar returns the lowest FRR within the FAR limit", () => {
  const curve = buildCurve([3, 5, 6, 7], [0, 1, 4, 5.5]);
  expect([0.5, 0.25, 0.2].map((maxFar) => findFrrAtFar(curve, maxFar))).toEqual([0, 0.25, 0.5]);
});

test("a genuine trial has its typist's weight, and an impostor trial the product of both users' weights", () => {
  const genuine = [...createTrials(0, 0, [1]), ...createTrials(1, 1, [5])];
  const impostor = [...createTrials(0, 1, [2]), ...createTrials(2, 1, [0])];
  expect(prepareErrorCurve(genuine, impostor)(Float64Array.of(3, 2, 1))).toContainEqual({ far: 6 / 8, frr: 3 / 5 });
});

test("ties count against the typist, and ranks accumulate into the match curve", () => {
  expect([0, 1, 2, 3].map((author) => computeRank([5, 9, 5, -Infinity], author))).toEqual([3, 1, 3, 4]);
  const ranked = [1, 1, 2, 11].map((rank) => ({ typist: 0, claimed: 0, rank }));
  const { wrong, withinRank } = computeIdentificationMetrics(ranked, resample);
  expect(wrong.value).toBe(0.5);
  expect(withinRank.map(({ value }) => value)).toEqual([0.5, ...Array(9).fill(0.75)]);
});

describe("calibration", () => {
  const calibrate = (genuine, impostor) =>
    computeCalibration(createTrials(0, 0, genuine), createTrials(1, 0, impostor), resample);

  test("a constant ratio of 1 costs one bit, and a confident error costs more", () => {
    expect(calibrate([0], [0, 0]).cllr.value).toBe(1);
    // (log2 1.1 + (log2 1.1 + log2 101) / 2) / 2
    expect(calibrate([1], [-1, 2]).cllr.value).toBeCloseTo(1.7677, 4);
  });

  test("a bin's observed ratio is normalized by the number of trials of each kind", () => {
    expect(calibrate([1.5, 3], [1.2, ...Array(39).fill(-9)]).reliability).toEqual([
      { from: null, to: -3, genuineTrials: 0, impostorTrials: 39, observed: null },
      { from: 1, to: 2, genuineTrials: 1, impostorTrials: 1, observed: Math.log10(20) },
      { from: 3, to: null, genuineTrials: 1, impostorTrials: 0, observed: null },
    ]);
  });
});

describe("intervals", () => {
  const trialsOfTenUsers = Array.from({ length: 1000 }, (_, index) => ({
    typist: index % 10,
    claimed: index % 10,
    index,
  }));

  test("Wilson's interval at proportions 0.5 and 0", () => {
    expect(computeWilsonInterval(0.5, 100)).toEqual({
      low: expect.closeTo(0.4038, 4),
      high: expect.closeTo(0.5962, 4),
    });
    expect(computeWilsonInterval(0, 10)).toEqual({ low: expect.closeTo(0, 9), high: expect.closeTo(0.2775, 4) });
  });

  test("errors concentrated in one user give a wider interval than errors distributed evenly", () => {
    // A resample of 10 contains that user at most twice 93% of the time, and at most three times 98.7%.
    expect(estimateProportion(trialsOfTenUsers, ({ typist }) => typist === 0, createResampler(10))).toEqual({
      value: 0.1,
      low: 0,
      high: 0.3,
    });
    expect(estimateProportion(trialsOfTenUsers, ({ index }) => index < 100, createResampler(10))).toEqual({
      value: 0.1,
      ...computeWilsonInterval(0.1, 1000),
    });
  });

  test("zero observed errors give a nonzero upper bound", () => {
    expect(estimateProportion(trialsOfTenUsers, () => false, createResampler(10)).high).toBeCloseTo(0.0038, 4);
  });
});

test.each([
  ["exactly", 400, 800, 1],
  ["mostly", 500, 900, 1],
  ["by half", 600, 800, 0],
  ["with the whole document", 0, 1200, 0],
  ["elsewhere", 0, 400, 0],
])("an impostor's passage that is marked %s", (_, from, to, found) => {
  const result = { verdict: "INCONCLUSIVE", passages: [{ from, to, verdict: "MISMATCH" }] };
  const trial = { typist: 0, claimed: 0, typing: { keystrokes: [] }, impostorRange: { start: 400, end: 800 }, result };
  expect(computePassageMetrics([trial], resample)).toMatchObject({
    found: { value: found },
    marked: { value: 1 },
    matched: { value: 0 },
  });
});
