import {
  computeKeystrokeLogRatios,
  createProbe,
  fitProfile,
  scoreProfiles,
} from "../../../src/engine/likelihood/index.js";
import { sum } from "../../../src/engine/math/statistics.js";
import {
  addDelay,
  extendHolds,
  mapCodes,
  moveToStream,
  rotateLetter,
  scoreKeystrokes,
  simulateKeystrokes,
  TYPISTS,
} from "../../support/engine/likelihood-fixtures.js";
import { simulateProfile } from "../../support/simulated-profiles.js";

const profiles = TYPISTS.map((typist) => simulateProfile(typist));

function identifyTypist(keystrokes, candidates = profiles) {
  const scores = scoreProfiles(createProbe(keystrokes), candidates);
  return TYPISTS[scores.indexOf(Math.max(...scores))];
}

describe("scores", () => {
  test("are highest for the author, and above 0", () => {
    for (const typist of TYPISTS) {
      const scores = scoreProfiles(createProbe(simulateKeystrokes(typist, 3, 500)), profiles);
      expect(scores[typist - 1]).toBe(Math.max(...scores));
      expect(scores[typist - 1]).toBeGreaterThan(0.1);
    }
  });

  test("identify the author of 100 characters", () => {
    expect(TYPISTS.map((typist) => identifyTypist(simulateKeystrokes(typist, 3, 100)))).toEqual(TYPISTS);
  });

  test("identify the author on a keyboard whose keys stay down 50 ms longer", () => {
    expect(TYPISTS.map((typist) => identifyTypist(extendHolds(simulateKeystrokes(typist, 3, 300), 50)))).toEqual(
      TYPISTS,
    );
  });

  test("identify the author when the letters lie on other keys, as in another language", () => {
    const candidates = TYPISTS.map((typist) => fitProfile([mapCodes(simulateKeystrokes(typist, 1), rotateLetter)]));
    expect(
      TYPISTS.map((typist) => identifyTypist(mapCodes(simulateKeystrokes(typist, 3, 300), rotateLetter), candidates)),
    ).toEqual(TYPISTS);
  });

  test("identify the author without any releases", () => {
    const simulatePresses = (typist) =>
      simulateKeystrokes(typist, 3, 500).map((keystroke) => ({ ...keystroke, release: null }));
    expect(TYPISTS.map((typist) => identifyTypist(simulatePresses(typist)))).toEqual(TYPISTS);
  });

  test("are 0 for an empty probe and for an empty profile", () => {
    expect(scoreKeystrokes([], profiles[0])).toBe(0);
    expect(scoreKeystrokes(simulateKeystrokes(1, 3), fitProfile([]))).toBe(0);
  });

  test("are unchanged by a long run of one key", () => {
    const probe = simulateKeystrokes(1, 3, 300);
    const last = probe.at(-1);
    const computeTotalLogRatio = (pressCount, getRelease) => {
      const run = Array.from({ length: pressCount }, (_, index) => {
        const press = last.press + 500 + 33 * index;
        return { ...last, code: "ArrowLeft", press, release: getRelease(press) };
      });
      return scoreKeystrokes([...probe, ...run], profiles[0]) * (probe.length + pressCount);
    };
    const [tapped, held] = [(press) => press + 20, () => null];
    expect(computeTotalLogRatio(200, tapped)).toBeCloseTo(computeTotalLogRatio(2, tapped));
    expect(computeTotalLogRatio(200, held)).toBeCloseTo(computeTotalLogRatio(1, held));
  });

  test("penalize use of the other Shift key, up to a bound", () => {
    const replaceShift = (keystrokes, shift) =>
      mapCodes(keystrokes, (code) => (code.startsWith("Shift") ? shift : code));
    const profile = fitProfile([replaceShift(simulateKeystrokes(1, 1, 4000), "ShiftLeft")]);
    const probe = simulateKeystrokes(1, 3, 500);
    const penalty =
      scoreKeystrokes(replaceShift(probe, "ShiftLeft"), profile) -
      scoreKeystrokes(replaceShift(probe, "ShiftRight"), profile);
    expect(penalty * probe.length).toBeGreaterThan(2);
    expect(penalty * probe.length).toBeLessThan(7);
  });

  test("allow each sitting of a probe its own level", () => {
    const first = simulateKeystrokes(1, 3, 250);
    const second = extendHolds(simulateKeystrokes(1, 4, 250), 60);
    const twoSittingScore = scoreKeystrokes([...first, ...moveToStream(second, 1)], profiles[0]);
    const oneSittingScore = scoreKeystrokes([...first, ...addDelay(second, first.at(-1).press + 2000)], profiles[0]);
    expect(twoSittingScore).toBeGreaterThan(oneSittingScore + 0.02);
  });
});

test("keystroke log ratios are negative in an impostor's passage", () => {
  const parts = [simulateKeystrokes(1, 3, 400), simulateKeystrokes(99, 3, 400), simulateKeystrokes(1, 4, 400)];
  const ratios = computeKeystrokeLogRatios(
    createProbe(parts.flatMap((part, index) => addDelay(part, index * 300_000))),
    profiles[0],
  );
  let start = 0;
  const signs = parts.map(({ length }) => Math.sign(sum(ratios.subarray(start, (start += length)))));
  expect(signs).toEqual([1, -1, 1]);
});
