import { toTimings } from "../../../src/engine/phrase/timings.js";

test("timings are each character's hold, PP and RP", () => {
  const sample = { text: "ab", holds: [80, 90], latencies: [null, 60], corrected: false };
  expect(toTimings(sample)).toEqual([80, NaN, NaN, 90, 60, -20]);
});
