import fc from "fast-check";
import { DutyCycle } from "../../src/common/duty-cycle.js";

test("a burst needs no pause, and further work is followed by three times its duration at a quarter duty", () => {
  const dutyCycle = new DutyCycle(0.25, 750, 0);
  expect(dutyCycle.chargeWork(0, 1_000)).toBe(0);
  expect(dutyCycle.chargeWork(1_000, 1_100)).toBe(300);
  expect(dutyCycle.chargeWork(1_400, 1_600)).toBe(600);
});

test("with any durations and idle periods, work is at most the fraction of the time, plus one burst", () => {
  const steps = fc.array(fc.record({ idleMs: fc.nat(5_000), workMs: fc.nat(5_000) }));
  const property = fc.property(steps, (schedule) => {
    // The idle hour before the first step must not accumulate credit.
    const dutyCycle = new DutyCycle(0.25, 1_000, -3_600_000);
    let nowMs = 0;
    let totalWorkMs = 0;
    for (const { idleMs, workMs } of schedule) {
      nowMs += idleMs + workMs;
      totalWorkMs += workMs;
      nowMs += dutyCycle.chargeWork(nowMs - workMs, nowMs);
      expect(totalWorkMs).toBeLessThanOrEqual(0.25 * nowMs + 1_000);
    }
  });
  fc.assert(property, { seed: 1 });
});
