import { createProbe, normalizeScore, scoreProfiles } from "../../../src/engine/likelihood/index.js";
import { simulateKeystrokes, TYPISTS } from "../../support/engine/likelihood-fixtures.js";
import { simulateProfile } from "../../support/simulated-profiles.js";

const profiles = TYPISTS.map((typist) => simulateProfile(typist));

describe("normalized scores", () => {
  const probe = createProbe(simulateKeystrokes(1, 3, 400));

  test("keep the author above 0 and an impostor below, with a cohort of any size", () => {
    const impostorProbe = createProbe(simulateKeystrokes(99, 3, 400));
    for (const size of [1, 2, 5, 12]) {
      const computeNormalizedScore = (scoredProbe) => {
        const scores = scoreProfiles(scoredProbe, profiles.slice(0, size));
        return normalizeScore(scoredProbe, scores[0], scores.subarray(1));
      };
      expect(computeNormalizedScore(probe)).toBeGreaterThan(0);
      expect(computeNormalizedScore(impostorProbe)).toBeLessThan(0);
    }
  });

  test("decrease as the cohort's scores increase, and by more with a larger cohort", () => {
    const [weak, strong, many] = [[-0.5], [0.2], Array(30).fill(0.2)].map((cohortScores) =>
      normalizeScore(probe, 0.2, cohortScores),
    );
    expect(weak).toBeGreaterThan(strong);
    expect(strong).toBeGreaterThan(many);
  });
});
