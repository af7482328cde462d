import { serialize } from "node:v8";
import { deflateSync } from "node:zlib";
import {
  createProbe,
  decodeProfile,
  encodeProfile,
  MODEL_VERSION,
  scoreProfiles,
} from "../../../src/engine/likelihood/index.js";
import { simulateKeystrokes } from "../../support/engine/likelihood-fixtures.js";
import { simulateProfile } from "../../support/simulated-profiles.js";

const enrolledProfile = simulateProfile(1);

describe("encoded profiles", () => {
  test("round-trip through an encoding of under 40 KB", () => {
    const bytes = encodeProfile(enrolledProfile);
    const probe = createProbe(simulateKeystrokes(1, 3));
    expect(bytes.length).toBeLessThan(40_000);
    expect(JSON.stringify(decodeProfile(bytes))).toBe(JSON.stringify(enrolledProfile));
    expect(scoreProfiles(probe, [decodeProfile(bytes)])).toEqual(scoreProfiles(probe, [enrolledProfile]));
  });

  test("are rejected if corrupt or of another version", () => {
    const truncated = encodeProfile(enrolledProfile).subarray(0, 500);
    expect(() => decodeProfile(truncated)).toThrow(
      "The encoded profile (500 bytes) is corrupt. Refit it with fitProfile.",
    );
    const older = deflateSync(serialize({ version: "likelihood-0", profile: enrolledProfile }));
    expect(() => decodeProfile(older)).toThrow(
      `The profile has model version "likelihood-0", expected "${MODEL_VERSION}". Refit it with fitProfile.`,
    );
  });
});
