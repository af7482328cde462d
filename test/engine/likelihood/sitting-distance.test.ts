import { computeSittingDistance, createProbe, fitProfile } from "../../../src/engine/likelihood/index.js";
import { extendHolds, simulateKeystrokes } from "../../support/engine/likelihood-fixtures.js";
import { simulateProfile } from "../../support/simulated-profiles.js";

const enrolledProfile = simulateProfile(1);

test("a sitting is far from a profile until one on that keyboard is enrolled", () => {
  const probe = createProbe(extendHolds(simulateKeystrokes(1, 3), 50));
  const before = computeSittingDistance(probe, enrolledProfile);
  const after = computeSittingDistance(
    probe,
    fitProfile([extendHolds(simulateKeystrokes(1, 2), 50), simulateKeystrokes(1, 1)]),
  );
  expect(before.hold).toBeGreaterThan(1.5);
  expect(before.latency).toBeLessThan(0.5);
  expect(after.hold).toBeLessThan(0.5);
});
