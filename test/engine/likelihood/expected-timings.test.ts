import {
  computeExpectedTimings,
  createProbe,
  getObservedTimings,
  POPULATION_PROFILE,
} from "../../../src/engine/likelihood/index.js";
import { computeMedian } from "../../../src/engine/math/statistics.js";
import { computeMedianHold, computeMedianLatency, simulatedTypist } from "../../../src/engine/simulation/typist.js";
import { simulateKeystrokes } from "../../support/engine/likelihood-fixtures.js";
import { simulateProfile } from "../../support/simulated-profiles.js";

const enrolledProfile = simulateProfile(1);

describe("expected timings", () => {
  const keystrokes = simulateKeystrokes(1, 3);
  const probe = createProbe(keystrokes);

  test("are closer to the typist's true medians under their profile than under the population's", () => {
    const typist = simulatedTypist(1);
    const trueMedians = {
      hold: (index) => computeMedianHold(typist, keystrokes[index].code),
      latency: (index) => computeMedianLatency(typist, keystrokes[index - 1].code, keystrokes[index].code),
    };
    for (const [timing, getTrueMedian] of Object.entries(trueMedians)) {
      const computeMedianError = (profile) =>
        computeMedian(
          computeExpectedTimings(probe, profile)[timing].flatMap((ms, index) =>
            ms === null ? [] : Math.abs(ms / getTrueMedian(index) - 1),
          ),
        );
      expect(computeMedianError(enrolledProfile)).toBeLessThan(0.12);
      expect(computeMedianError(enrolledProfile)).toBeLessThan(computeMedianError(POPULATION_PROFILE) / 2);
    }
  });

  test("are missing where the observed ones are", () => {
    const createKeystroke = (press, release, follows = true) => ({
      ...keystrokes[1],
      code: `Digit${press % 7}`,
      press,
      release,
      follows,
    });
    const probeWithGaps = createProbe([
      createKeystroke(0, 80),
      createKeystroke(150, null),
      createKeystroke(300, 390, false),
      createKeystroke(9000, 12_000),
    ]);
    expect(getObservedTimings(probeWithGaps)).toEqual({ hold: [80, null, 90, null], latency: [null, 150, null, null] });
    const ms = expect.any(Number);
    expect(computeExpectedTimings(probeWithGaps, enrolledProfile)).toEqual({
      hold: [ms, null, ms, null],
      latency: [null, ms, null, null],
    });
  });
});
