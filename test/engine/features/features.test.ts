import fc from "fast-check";
import { computeDifficulties } from "../../../src/engine/features/difficulty.js";
import { computeOverallFeatures } from "../../../src/engine/features/overall.js";
import { summarizeSeries } from "../../../src/engine/features/summary.js";
import { computeNgraphDurations, computeSlopes, TIMING_EXTRACTORS } from "../../../src/engine/features/timings.js";
import { computeWaveletCoefficients } from "../../../src/engine/features/wavelet.js";
import { repair } from "../../../src/engine/keystrokes/repair.js";
import { createBatch, pressKey, repairKeyEvents, typeKey, typeKeys } from "../../support/engine/key-events.js";

// Presses at 0, 150, 200 and 500. Releases at 100, 230, 290 and 550.
const EVENTS = [
  typeKey("KeyA", 0, 100),
  typeKey("KeyF", 150, 80),
  typeKey("KeyR", 200, 90),
  typeKey("Backspace", 500, 50),
].flat();
const typing = repairKeyEvents(EVENTS);
const { keystrokes } = typing;
const matchApproximately = (values) => values.map((value) => (value === null ? null : expect.closeTo(value, 9)));

test.each([
  ["pr", [100, 80, 90, 50]],
  ["rp", [150 - 100, 200 - 230, 500 - 290, null]],
  ["pp", [150, 50, 300, null]],
  ["rr", [230 - 100, 290 - 230, 550 - 290, null]],
  ["digraph", [230 - 0, 290 - 150, 550 - 200, null]],
  ["trigraph", [290 - 0, 550 - 150, null, null]],
])("%s follows its equation", (timing, expected) => {
  expect(TIMING_EXTRACTORS[timing](keystrokes)).toEqual(expected);
});

test("an n-graph needs n keys", () => {
  expect(computeNgraphDurations(keystrokes, 4)).toEqual([550, null, null, null]);
  expect(computeNgraphDurations(keystrokes, 2 ** 31)).toEqual([null, null, null, null]);
});

test("a lost release leaves out only what depends on it", () => {
  const { keystrokes } = repairKeyEvents(pressKey("KeyA", 0), typeKey("KeyB", 200));
  expect(["pr", "rp", "pp", "rr", "digraph"].map((timing) => TIMING_EXTRACTORS[timing](keystrokes)[0])).toEqual([
    ...[null, null, 200, null, 280],
  ]);
});

test("the second-order features of the holds 100, 80, 90 and 50", () => {
  const holds = TIMING_EXTRACTORS.pr(keystrokes);
  expect(computeSlopes(keystrokes, holds)).toEqual([-20, 10, -40, null]);
  expect(summarizeSeries(keystrokes, holds)).toEqual({
    count: 4,
    min: 50,
    max: 100,
    mean: 80,
    standardDeviation: Math.sqrt((400 + 0 + 100 + 900) / 4),
    meanAbsoluteSlope: 70 / 3,
    // 80 and 90 share a bin: 1/2 × 1 + 1/4 × 2 + 1/4 × 2.
    entropy: 1.5,
  });
  expect(computeWaveletCoefficients(holds)).toEqual(
    matchApproximately([320 / 2, (180 - 140) / 2, 20 / Math.SQRT2, 40 / Math.SQRT2]),
  );
});

test("the wavelet transform pads with the mean, and preserves a series' energy", () => {
  expect(computeWaveletCoefficients([1, null, 2, 6])).toEqual(
    matchApproximately([6, -3, -1 / Math.SQRT2, 3 / Math.SQRT2]),
  );
  const property = fc.property(
    fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 32, maxLength: 32 }),
    (values) => {
      expect(Math.hypot(...computeWaveletCoefficients(values))).toBeCloseTo(Math.hypot(...values), 6);
    },
  );
  fc.assert(property, { seed: 6 });
});

test("the overall features", () => {
  expect(computeOverallFeatures(typing)).toEqual({
    totalTime: 550,
    middleTime: 150,
    mistakeRatio: 1 / 4,
    // A to F is three keys along. R is a row above F, and a quarter of a key to its left.
    typingDifficulty: (3 + Math.hypot(0.25, 1)) / 2,
    clockStep: null,
  });
  const ticks = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].flatMap((key, n) =>
    typeKey(`Key${key}`, 300 * n + 100 * (n % 2), 100),
  );
  expect(computeOverallFeatures(repairKeyEvents(ticks)).clockStep).toBe(100);
});

test("Shift adds 1 to a character's difficulty, and is not itself a character", () => {
  const { keystrokes } = repairKeyEvents(typeKeys(["a", "Shift", "S", "s", "1", "!"].map((key) => ({ key }))));
  expect(computeDifficulties(keystrokes)).toEqual(
    matchApproximately([null, null, 1 + 1, 0, Math.hypot(1.75, 2), 0 + 1]),
  );
});

const delayedEvents = EVENTS.map((event) => ({ ...event, time: event.time + 9_000 }));
test.each([
  ["two streams", [{ batches: [createBatch(0, delayedEvents)] }, { batches: [createBatch(0, EVENTS)] }]],
  ["a missing batch", [{ batches: [createBatch(0, EVENTS), createBatch(2, delayedEvents)] }]],
])("nothing is measured across %s", (_, streams) => {
  const combined = repair(streams);
  const computeHoldSlopes = (keystrokes) => computeSlopes(keystrokes, TIMING_EXTRACTORS.pr(keystrokes));
  for (const computeSeries of [...Object.values(TIMING_EXTRACTORS), computeHoldSlopes, computeDifficulties]) {
    expect(computeSeries(combined.keystrokes)).toEqual([...computeSeries(keystrokes), ...computeSeries(keystrokes)]);
  }
  expect(computeOverallFeatures(combined)).toMatchObject({ totalTime: 2 * 550, middleTime: 550 });
});

test("no typing gives nulls, and never NaN", () => {
  const { totalTime, count, ...rest } = { ...computeOverallFeatures(repair([])), ...summarizeSeries([], []) };
  expect([totalTime, count, ...new Set(Object.values(rest))]).toEqual([0, 0, null]);
  expect(computeWaveletCoefficients([])).toEqual([]);
});
