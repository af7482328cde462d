import { fitProfile, MAX_ENROLLED_KEYSTROKE_COUNT } from "../../../src/engine/likelihood/index.js";
import { computeMean } from "../../../src/engine/math/statistics.js";
import {
  moveToStream,
  scoreKeystrokes,
  simulateKeystrokes,
  TYPISTS,
} from "../../support/engine/likelihood-fixtures.js";

describe("profiles", () => {
  test("count their keystrokes, sessions and sittings", () => {
    const session = simulateKeystrokes(1, 1).slice(0, 300);
    const profile = fitProfile([[...session, ...moveToStream(session, 1)], [], session]);
    expect(profile).toMatchObject({ keystrokeCount: 900, sessionCount: 2, sittingCount: 3 });
  });

  test("use only the newest MAX_ENROLLED_KEYSTROKE_COUNT keystrokes", () => {
    const newest = simulateKeystrokes(1, 1, MAX_ENROLLED_KEYSTROKE_COUNT + 500);
    const profile = fitProfile([newest, simulateKeystrokes(2, 1)]);
    expect(profile).toEqual(fitProfile([newest.slice(-MAX_ENROLLED_KEYSTROKE_COUNT)]));
    expect(profile.keystrokeCount).toBe(MAX_ENROLLED_KEYSTROKE_COUNT);
  });

  test("improve with more enrollment", () => {
    const computeMeanScore = (characterCount) =>
      computeMean(
        TYPISTS.map((typist) =>
          scoreKeystrokes(
            simulateKeystrokes(typist, 3, 300),
            fitProfile([simulateKeystrokes(typist, 1, characterCount)]),
          ),
        ),
      );
    expect(computeMeanScore(2000)).toBeGreaterThan(computeMeanScore(200) + 0.05);
  });
});
