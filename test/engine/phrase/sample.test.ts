import fc from "fast-check";
import { toPhraseSample } from "../../../src/engine/phrase/sample.js";
import { simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { repairEvents } from "../../support/simulated-profiles.js";

function buildKeystrokes(...strokes: [code: string, press: number, release: number][]) {
  const events = strokes.flatMap(([code, press, release]) => [
    { type: "DOWN" as const, code, time: press },
    { type: "UP" as const, code, time: release },
  ]);
  return repairEvents(events.sort((a, b) => a.time - b.time)).keystrokes;
}
const buildSample: (...strokes: Parameters<typeof buildKeystrokes>) => unknown = (...strokes) =>
  toPhraseSample(buildKeystrokes(...strokes));

test("a capital letter gives the same sample with either Shift key and with CapsLock", () => {
  const expected = { text: "aB", holds: [80, 90], latencies: [null, 300], corrected: false };
  expect(buildSample(["KeyA", 0, 80], ["ShiftLeft", 200, 400], ["KeyB", 300, 390])).toEqual(expected);
  expect(buildSample(["KeyA", 0, 80], ["ShiftRight", 100, 350], ["KeyB", 300, 390])).toEqual(expected);
  expect(buildSample(["KeyA", 0, 80], ["CapsLock", 100, 150], ["KeyB", 300, 390])).toEqual(expected);
});

test("an erased character has no entry, and no latency spans it", () => {
  expect(
    buildSample(["KeyA", 0, 80], ["KeyX", 100, 150], ["Backspace", 500, 550], ["KeyB", 700, 760], ["KeyC", 850, 920]),
  ).toEqual({ text: "abc", holds: [80, 60, 70], latencies: [null, null, 150], corrected: true });
});

test("Tab into the field and Backspace in an empty one change nothing", () => {
  expect(buildSample(["Tab", 0, 50], ["Backspace", 100, 150], ["KeyA", 300, 380])).toEqual(
    buildSample(["KeyA", 0, 80]),
  );
});

test("a trailing Enter is timed once, and is excluded from the text", () => {
  expect(buildSample(["KeyA", 0, 80], ["Enter", 200, 250], ["Enter", 900, 950])).toEqual({
    text: "a",
    holds: [80, 50],
    latencies: [null, 200],
    corrected: false,
  });
});

test("no latency spans a missing batch", () => {
  const [first, second] = buildKeystrokes(["KeyA", 0, 80], ["KeyB", 200, 250]);
  expect(toPhraseSample([first, { ...second, follows: false, release: null }])).toMatchObject({
    holds: [80, null],
    latencies: [null, null],
  });
});

test("any text is recovered despite typos and capitals, and the sample round-trips through JSON", () => {
  fc.assert(
    fc.property(fc.string({ maxLength: 30 }), fc.nat(1000), (text, seed) => {
      const { events } = simulateTyping({ ...simulatedTypist(seed), typoRate: 0.3 }, text, { seed });
      const sample = toPhraseSample(repairEvents(events).keystrokes);
      expect(sample.text).toBe(text);
      expect([sample.holds.length, sample.latencies.length]).toEqual([text.length, text.length]);
      expect(JSON.parse(JSON.stringify(sample))).toEqual(sample);
    }),
    { seed: 1, numRuns: 50 },
  );
});
