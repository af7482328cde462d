import { SampleScorer } from "../../../src/engine/monitoring/sample-scorer.js";
import { extractSamples } from "../../../src/engine/monitoring/typist-samples.js";
import { assessSubmittedTyping } from "../../../src/engine/submitted-typing.js";
import { simulateSession } from "../../support/simulated-profiles.js";

function createSample(userId, shiftCode, characterCount) {
  const { keystrokes, quality } = simulateSession(77, userId, characterCount);
  const renamed = keystrokes.map((keystroke) =>
    keystroke.code.startsWith("Shift") ? { ...keystroke, code: shiftCode } : keystroke,
  );
  const { probe } = assessSubmittedTyping({ typing: { keystrokes: renamed, quality } });
  return { ...extractSamples(probe, [])[0], userId };
}

test.each(["computeScore", "computeUnnormalizedScore"])("%s is lower for samples with different habits", (method) => {
  const [first, second] = [1, 2].map((userId) => createSample(userId, "ShiftLeft", 1_800));
  const { habit } = createSample(2, "ShiftRight", 1_800);
  expect([first.habit, habit]).toEqual([
    [1, 0, 0],
    [0, 1, 0],
  ]);
  const scorer = new SampleScorer([first, second]);
  expect(scorer[method](first, second) - scorer[method](first, { ...second, habit })).toBeCloseTo(2);
});

test("Caps Lock is a habit, although it types nothing", () => {
  expect(createSample(1, "CapsLock", 3_000).habit).toEqual([0, 0, 1]);
});

test("a few capitals show no habit", () => {
  expect(createSample(1, "ShiftLeft", 250).habit).toBeNull();
});
