import fc from "fast-check";
import { repair } from "../../../src/engine/keystrokes/repair.js";
import { fitProfile } from "../../../src/engine/likelihood/index.js";
import { assessQuality, sliceProbe } from "../../../src/engine/quality/assess-quality.js";
import { isFitToEnroll, selectEnrollableKeystrokes } from "../../../src/engine/quality/enrollment-fitness.js";
import { INPUT_PATHS, simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { verifySession } from "../../../src/engine/verify-session.js";
import { typeKey } from "../../support/engine/key-events.js";
import { simulateEssay } from "../../support/simulated-class.js";
import { IMPOSTOR, simulateTaps } from "../../support/simulated-profiles.js";

const essay = simulateEssay(1, 3).content;
const otherEssay = simulateEssay(2, 4, 300).content;

const toStream = (content) => ({ batches: [{ number: 0, edits: [], focusLosses: [], ...content }] });
const assessContents = (...contents) => assessQuality(repair(contents.map(toStream)));
const listTimings = ({ prose }) =>
  prose.keystrokes.map(({ code, press, release, follows }) => [code, press, release, follows]);
const listRecordingDefects = ({ defects }) =>
  [...new Set(defects)].filter((defect) => defect && defect !== "NOT_PROSE");
const mapTimes = ({ events, edits }, mapTime) => ({
  events: events.map((event) => ({ ...event, time: mapTime(event.time) })),
  edits: edits.map((edit) => ({ ...edit, time: mapTime(edit.time) })),
  focusLosses: [],
});
const toEvents = (keystrokes) =>
  keystrokes.flatMap(({ code, press, release }) => typeKey(code, press, release - press));
const replaceHolds = (content, getHoldMs) => ({
  events: toEvents(
    repair([toStream(content)]).keystrokes.map((keystroke, index) => ({
      ...keystroke,
      release: keystroke.press + (getHoldMs(index) ?? keystroke.release - keystroke.press),
    })),
  ),
  edits: [],
});

const pathEntries = Object.entries(INPUT_PATHS);
const removablePaths = pathEntries.filter(([, { defect }]) => defect === null);
const defectivePaths = pathEntries.filter(([, { defect }]) => defect !== null);
const cleanProbe = assessContents(essay);

describe.each(removablePaths)("typing through %s", (_, { transform }) => {
  test.each([
    ["with", essay],
    ["without", { ...essay, edits: [] }],
  ])("has the timings of clean typing, %s edits", (_, content) => {
    const [actual, expected] = [assessContents(transform(content)), cleanProbe].map(listTimings);
    expect(actual).toHaveLength(expected.length);
    // A swallowed key gets the time of the first injected one.
    const toApproximate = ([code, press, release, follows]) => [code, expect.closeTo(press, -0.1), release, follows];
    expect(actual).toEqual(expected.map(toApproximate));
  });

  test("gives a profile that tells its user from an impostor", () => {
    const toStreams = (typist, day) => [toStream(transform(simulateEssay(typist, day).content))];
    const typings = [2, 1].map((day) => repair(toStreams(1, day)));
    const claim = { profile: fitProfile(typings.map(selectEnrollableKeystrokes)), gallery: [] };
    expect(typings.every(isFitToEnroll)).toBe(true);
    expect(verifySession({ streams: toStreams(1, 3) }, claim).verdict).toBe("MATCH");
    expect(verifySession({ streams: toStreams(IMPOSTOR, 3) }, claim).verdict).toBe("MISMATCH");
  });
});

describe.each(defectivePaths)("typing through %s", (_, { transform, defect }) => {
  test.each([
    ["with", essay],
    ["without", { ...essay, edits: [] }],
  ])(`is ${defect}, %s edits`, (_, content) => {
    const probe = assessContents(transform(content));
    expect(listRecordingDefects(probe)).toEqual([defect]);
    expect(probe.prose.length).toBeLessThan(3);
    expect(isFitToEnroll(probe.typing)).toBe(false);
  });

  test("in a stream of its own changes neither the score nor the profile", () => {
    const probe = assessContents(essay, transform(otherEssay));
    expect(probe.prose.keystrokes).toEqual(cleanProbe.prose.keystrokes);
    expect(selectEnrollableKeystrokes(probe.typing)).toEqual(cleanProbe.typing.keystrokes);
    expect(isFitToEnroll(probe.typing)).toBe(true);
  });
});

test("defective typing anywhere in a stream changes only the keystrokes at its seams", () => {
  const maxSeamLength = 10;
  const insertedMs = 200_000;
  const path = fc.constantFrom(...defectivePaths.map(([, { transform }]) => transform));
  const { keystrokes } = cleanProbe.typing;
  fc.assert(
    fc.property(path, fc.nat(keystrokes.length - 1), fc.integer({ min: 60, max: 300 }), (transform, index, length) => {
      const splitTime = keystrokes[index].press;
      const clean = keystrokes.map((keystroke) => {
        const shiftMs = keystroke.press < splitTime ? 0 : insertedMs;
        return { ...keystroke, press: keystroke.press + shiftMs, release: keystroke.release + shiftMs };
      });
      const inserted = transform(mapTimes(simulateEssay(2, 4, length).content, (time) => time + splitTime + 2000));
      const probe = assessContents({ events: [...toEvents(clean), ...inserted.events], edits: inserted.edits });
      const scoredTimes = new Set(probe.prose.keystrokes.map(({ press }) => press));
      const keptCount = cleanProbe.proseIndices.filter((cleanIndex) => scoredTimes.has(clean[cleanIndex].press)).length;
      expect(cleanProbe.prose.length - keptCount).toBeLessThanOrEqual(maxSeamLength);
      expect(probe.prose.length - keptCount).toBeLessThanOrEqual(maxSeamLength);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  ["androidTouch", 5],
  ["shortHolds", 5],
  ["coarseClock", 8],
  ["constantHolds", 20],
])("a stream through %s is recognized from %i keys", (name, keyCount) => {
  const text = "quick brown fox jumped".slice(0, keyCount);
  const probe = assessContents(INPUT_PATHS[name].transform(simulateTyping(simulatedTypist(2), text, { seed: 1 })));
  expect(new Set(probe.defects)).toEqual(new Set([INPUT_PATHS[name].defect]));
});

test.each([
  [1000 / 60, []],
  [20, []],
  [1000 / 30, ["COARSE_CLOCK"]],
  [50, ["COARSE_CLOCK"]],
])("a clock of %d ms has the defects %j", (stepMs, expected) => {
  const probe = assessContents(mapTimes(essay, (time) => Math.floor(time / stepMs) * stepMs));
  expect(listRecordingDefects(probe)).toEqual(expected);
});

describe("holds that software made", () => {
  test("are set aside despite jitter", () => {
    const probe = assessContents(replaceHolds(essay, (index) => 40 + ((index * 7) % 19)));
    expect(new Set(probe.defects)).toEqual(new Set(["MACHINE_KEYS"]));
  });

  test("are set aside one by one if they recur among a person's", () => {
    const probe = assessContents(replaceHolds(essay, (index) => (index % 5 === 0 ? 3 : undefined)));
    expect(listRecordingDefects(probe)).toEqual(["MACHINE_KEYS"]);
    expect(probe.prose.keystrokes.filter(({ press, release }) => release - press < 4)).toEqual([]);
    expect(probe.prose.length).toBeGreaterThan(0.75 * cleanProbe.prose.length);
  });
});

test.each([
  ["a fast typist", mapTimes(essay, (time) => time / 2)],
  ["a lone short hold", replaceHolds(essay, (index) => (index === 100 ? 3 : undefined))],
  ["a client that sends no keyups", { events: essay.events.filter(({ type }) => type === "DOWN") }],
])("%s is no defect", (_, content) => {
  expect(listRecordingDefects(assessContents(content))).toEqual([]);
});

test("a frozen page is no defect, but the timings in its burst are not scored", () => {
  const [startMs, endMs] = [20_000, 22_000];
  const isFrozen = (time) => time >= startMs && time < endMs;
  const probe = assessContents(mapTimes(essay, (time) => (isFrozen(time) ? endMs - (endMs - time) / 100 : time)));
  const frozen = probe.prose.keystrokes.filter(({ press }) => isFrozen(press));
  expect(listRecordingDefects(probe)).toEqual([]);
  expect(frozen.length).toBeGreaterThan(4);
  expect(frozen).toMatchObject(frozen.map(() => ({ release: null, follows: false })));
});

describe("what is not prose", () => {
  const typeText = (text) => simulateTyping(simulatedTypist(1), text, { seed: 1 });
  const pressKeys = (codes) => ({ events: toEvents(simulateTaps(codes, 1200).keystrokes) });

  test.each([
    ["arrow keys", pressKeys(["ArrowLeft", "ArrowUp"])],
    ["keys that type nothing", pressKeys(["ShiftLeft", "Escape"])],
    ["a table of numbers", typeText("12.5 370 48.25 9\n".repeat(20))],
    ["formulas", typeText("f(x) = 3*x^2 + 2*y - 7 so x = (y + 1) / 4\n".repeat(10))],
  ])("%s: set aside, and the essay before is scored", (_, content) => {
    const { defects, prose } = assessContents(essay, content);
    expect(new Set(defects.slice(cleanProbe.defects.length))).toEqual(new Set(["NOT_PROSE"]));
    expect(prose.keystrokes).toEqual(cleanProbe.prose.keystrokes);
  });

  test("a date and a citation are scored with their sentence", () => {
    const text =
      "The whole of the old town was flooded on 12.03.1947 and was rebuilt on the hill (Smith, 2019, p. 45) in the following decade";
    const probe = assessContents(typeText(text));
    expect(probe.prose.keystrokes.filter(({ character }) => /\d/.test(character ?? ""))).toHaveLength(14);
  });

  test("navigation is enrolled, and a low-entropy run is not", () => {
    const countEnrolled = (codes) => selectEnrollableKeystrokes(assessContents(pressKeys(codes)).typing).length;
    expect(countEnrolled(["ArrowLeft", "ArrowUp"])).toBe(1200);
    expect(countEnrolled(["KeyJ", "KeyK", "KeyH", "KeyD"])).toBe(0);
  });
});

test("a mask and a slice select keystrokes without changing their defects", () => {
  const { typing, defects } = assessContents(essay, INPUT_PATHS.constantHolds.transform(otherEssay));
  const seamIndex = cleanProbe.defects.length;
  const probe = assessQuality(
    typing,
    Uint8Array.from(defects, (_, index) => Number(index !== seamIndex - 3)),
  );
  expect(probe.defects).toEqual(defects);
  const slice = sliceProbe(probe, seamIndex - 4, seamIndex + 2);
  expect(slice.defects).toEqual([null, null, null, null, "MACHINE_KEYS", "MACHINE_KEYS"]);
  expect(slice.proseIndices).toEqual([0, 2, 3]);
  expect(slice.prose.keystrokes.map(({ follows }) => follows)).toEqual([true, false, true]);
});
