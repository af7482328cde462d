// Event sequences of real input methods, with simulated timings. See test/fixtures/input-methods/README.md.
import { readFileSync } from "node:fs";
import { resolvePackagePath } from "../../src/common/paths.js";
import { compose, repair, verifySession } from "../../src/engine/index.js";
import { simulateProfile } from "../support/simulated-profiles.js";

const [profile, ...gallery] = [1, 2, 3, 4].map(simulateProfile);

const listRecordings = (...scenarios) =>
  scenarios.flatMap((scenario) => [`chromium-${scenario}`, `firefox-${scenario}`]);
const COMPOSED_RECORDINGS = listRecordings("pinyin", "unikey", "unikey-no-preedit", "hangul");

/** In these recordings a few characters can't be tied to a key event. The others must reach 1. */
const MIN_ACCOUNTED_FOR = { "chromium-latin": 0.9, "firefox-unikey-no-preedit": 0.98 };

function loadSession(name) {
  const path = resolvePackagePath(`test/fixtures/input-methods/${name}.json`);
  const { finalText, events, edits, focusLosses } = JSON.parse(readFileSync(path, "utf8"));
  return { finalText, streams: [{ batches: [{ number: 0, events, edits, focusLosses }] }] };
}

test.each([...COMPOSED_RECORDINGS, ...listRecordings("latin")])("%s is accounted for", (name) => {
  const { streams, finalText } = loadSession(name);
  const { accountedFor } = compose(streams, repair(streams), finalText);
  expect(accountedFor).toBeGreaterThanOrEqual(MIN_ACCOUNTED_FOR[name] ?? 1);
});

// The profile is another typist's, so any rhythm that is scored counts against it.
test.each(COMPOSED_RECORDINGS)("%s is set aside as an input method, and is no mismatch", (name) => {
  expect(verifySession(loadSession(name), { profile, gallery })).toMatchObject({
    verdict: "INSUFFICIENT_DATA",
    reasons: expect.arrayContaining(["INPUT_METHOD"]),
    coverage: { unlike: 0 },
  });
});
