import fc from "fast-check";
import { isReplay } from "../../../src/engine/attack-detection/replay.js";
import { looksScripted } from "../../../src/engine/attack-detection/scripted.js";
import { createSeededRandom } from "../../../src/engine/math/random.js";
import { simulateSession } from "../../support/simulated-profiles.js";

const typing = simulateSession("ada", 1);

test("a person's own timings, shuffled among the keys, look scripted", () => {
  const { keystrokes } = typing;
  const timings = keystrokes
    .slice(1)
    .map(({ press, release }, index) => [press - keystrokes[index].press, release - press]);
  let press = 0;
  const shuffled = createSeededRandom(1)
    .shuffle(timings)
    .map(([latency, hold], index) => ({ ...keystrokes[index], press: (press += latency), release: press + hold }));
  expect([looksScripted(typing), looksScripted({ ...typing, keystrokes: shuffled })]).toEqual([false, true]);
});

test("any long window of stored typing is a replay, at any speed and time", () => {
  const window = fc.record({
    from: fc.nat(500),
    length: fc.integer({ min: 60, max: 400 }),
    speed: fc.double({ min: 0.5, max: 2, noNaN: true }),
    shift: fc.nat(),
  });
  fc.assert(
    fc.property(window, ({ from, length, speed, shift }) => {
      const copy = typing.keystrokes
        .slice(from, from + length)
        .map((keystroke) => ({ ...keystroke, press: shift + speed * keystroke.press }));
      return isReplay(copy, [typing.keystrokes]);
    }),
    { seed: 1, numRuns: 30 },
  );
  expect(isReplay(simulateSession("ada", 2).keystrokes, [typing.keystrokes])).toBe(false);
});
