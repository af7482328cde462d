import fc from "fast-check";
import {
  computeExpectedTimings,
  computeKeystrokeLogRatios,
  computeSittingDistance,
  createProbe,
  findSittings,
  fitProfile,
  normalizeScore,
  scoreProfiles,
  selectShortlist,
} from "../../../src/engine/likelihood/index.js";

const OPTIONS = { seed: 3, numRuns: 60 };

const CODES = [
  "KeyA",
  "KeyJ",
  "Space",
  "Backspace",
  "ShiftLeft",
  "ShiftRight",
  "CapsLock",
  "IntlYen",
  "None",
  "__proto__",
  "",
];
const interval = fc.oneof({ arbitrary: fc.nat(400), weight: 12 }, fc.constantFrom(0, 1499, 1500, 4_000_000));
const step = fc.record({
  code: fc.constantFrom(...CODES),
  latency: interval,
  hold: fc.option(interval),
  event: fc.oneof({ arbitrary: fc.constant("none"), weight: 30 }, fc.constantFrom("lost batch", "new stream")),
});
const steps = fc.oneof(
  fc.array(step, { maxLength: 5 }),
  fc.array(step, { maxLength: 700, size: "max" }),
  // A key held down, or a script.
  step.map((same) => Array(700).fill(same)),
);

const sessions = steps.map((list) => {
  let press = 0;
  let stream = 0;
  return list.map(({ code, latency, hold, event }, index) => {
    press = event === "new stream" ? 0 : press + latency;
    if (event === "new stream") stream++;
    const release = hold === null ? null : press + hold;
    return {
      code,
      character: null,
      role: "BOUNDARY",
      press,
      release,
      stream,
      follows: index > 0 && event === "none",
    };
  });
});
const enrollments = fc.array(sessions, { maxLength: 3 });

test("any typing gives finite numbers", () => {
  const property = fc.property(enrollments, sessions, (enrollment, keystrokes) => {
    const profile = fitProfile(enrollment);
    const probe = createProbe(keystrokes);
    const [score] = scoreProfiles(probe, [profile]);
    const ratios = computeKeystrokeLogRatios(probe, profile);
    const numbers = [
      score,
      normalizeScore(probe, score, []),
      normalizeScore(probe, score, [score]),
      ...ratios,
      ...Object.values(computeSittingDistance(probe, profile)),
      ...Object.values(computeExpectedTimings(probe, profile)).flatMap((times) => times.filter((ms) => ms !== null)),
    ];
    expect(numbers.filter((number) => !Number.isFinite(number))).toEqual([]);
    expect(ratios).toHaveLength(keystrokes.length);
    expect(selectShortlist(probe, [profile], 40)).toEqual([0]);
  });
  fc.assert(property, OPTIONS);
});

test("a score depends neither on the other profiles nor on the clock's origin", () => {
  const property = fc.property(enrollments, enrollments, sessions, (first, second, keystrokes) => {
    const [one, other] = [fitProfile(first), fitProfile(second)];
    const shifted = keystrokes.map((keystroke) => ({
      ...keystroke,
      press: keystroke.press + 1e9,
      release: keystroke.release === null ? null : keystroke.release + 1e9,
    }));
    expect(scoreProfiles(createProbe(shifted), [other, one])[1]).toBe(scoreProfiles(createProbe(keystrokes), [one])[0]);
  });
  fc.assert(property, OPTIONS);
});

test("sittings cover a session once", () => {
  const property = fc.property(sessions, (keystrokes) => {
    const covered = findSittings(keystrokes).flatMap(({ start, end }) => keystrokes.slice(start, end));
    expect(covered).toEqual(keystrokes);
  });
  fc.assert(property, OPTIONS);
});
