import { computeRobustWeight } from "../../../src/engine/math/student-t.js";

test("the robust weight is 1 at one scale from the center, and decreases toward 0 for outliers", () => {
  expect([0, 1, 96].map((squaredDistance) => computeRobustWeight(squaredDistance, 4))).toEqual([1.25, 1, 0.05]);
});
