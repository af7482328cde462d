import { SWITCH_COST } from "../../../src/engine/segmentation/parameters.js";
import { splitByLevel } from "../../../src/engine/segmentation/viterbi.js";

const buildRatios = (...runs) => Float64Array.from(runs.flatMap(([count, ratio]) => Array(count).fill(ratio)));

test("splits exactly where the ratios change", () => {
  expect(splitByLevel(buildRatios([200, 0.4], [150, -0.3], [100, 0.4]))).toEqual([
    { start: 0, end: 200, isLow: false },
    { start: 200, end: 350, isLow: true },
    { start: 350, end: 450, isLow: false },
  ]);
});

test("ignores a low run that gains less than two switches cost", () => {
  expect(splitByLevel(buildRatios([200, 0.4], [SWITCH_COST, -1], [200, 0.4]))).toHaveLength(1);
});
