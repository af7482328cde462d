import { repair } from "../../../src/engine/keystrokes/repair.js";
import { createSeededRandom } from "../../../src/engine/math/random.js";
import { simulatedProse, simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { createBatch, repairKeyEvents, typeKey } from "../../support/engine/key-events.js";

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

function simulateEvents(readClock: (time: number) => number, seed: number, characterCount = 200) {
  const { events } = simulateTyping(simulatedTypist(seed), simulatedProse(seed, characterCount), { seed });
  return events.map((event) => ({ ...event, time: readClock(event.time) }));
}

const createQuantizer = (step: number) => (time: number) => Math.floor(time / step) * step;

describe.each([8, 15.6, 1000 / 60, 100])("a step of %d ms", (step) => {
  test("is found when times are rounded to whole ms", () => {
    const readClock = (time: number) => Math.round(createQuantizer(step)(time));
    for (const seed of SEEDS)
      expect(repairKeyEvents(simulateEvents(readClock, seed)).quality.clockStep).toBeCloseTo(step, 1);
  });

  test("is found despite jitter", () => {
    const random = createSeededRandom(1);
    const readClock = (time: number) => createQuantizer(step)(time) + random.drawUniform() * Math.min(step / 6, 4);
    for (const seed of SEEDS)
      expect(repairKeyEvents(simulateEvents(readClock, seed)).quality.clockStep).toBeCloseTo(step, 1);
  });
});

test.each([0.1, 1])("a clock of %d ms has no step, in short texts or long", (step) => {
  for (const characterCount of [5, 15, 30, 300]) {
    for (const seed of SEEDS)
      expect(repairKeyEvents(simulateEvents(createQuantizer(step), seed, characterCount)).quality.clockStep).toBeNull();
  }
});

test("the period of a logged auto-repeat is not detected as a step", () => {
  const repeats = Array.from({ length: 500 }, (_, index) => typeKey("Backspace", index * 33 - 20_000, 0));
  expect(repairKeyEvents(repeats.flat(), simulateEvents(createQuantizer(1), 1, 30)).quality.clockStep).toBeNull();
});

test("a session reports its coarsest stream", () => {
  const streams = [1, 100, 8].map((step) => ({ batches: [createBatch(0, simulateEvents(createQuantizer(step), 1))] }));
  expect(repair(streams).quality.clockStep).toBe(100);
});
