import { fitProfile } from "../../../src/engine/likelihood/index.js";
import { DEFECT_CONTEXT_KEYSTROKE_COUNT } from "../../../src/engine/monitoring/parameters.js";
import { INITIAL_TRUST_STATE, updateTrust } from "../../../src/engine/monitoring/trust.js";
import {
  simulateEvents,
  concatenateTypings,
  quantizeEvents,
  simulateProfile,
  IMPOSTOR,
  simulateTaps,
  simulateSession,
  hideKeys,
  mapHolds,
} from "../../support/simulated-profiles.js";

const claimedProfile = simulateProfile(1);

/** Returns the state after each batch. Each state round-trips through JSON, as it does when stored. */
function collectTrustStates({ keystrokes }, batchSize, profile = claimedProfile) {
  const states = [INITIAL_TRUST_STATE];
  for (let start = 0; start < keystrokes.length; start += batchSize) {
    const preceding = keystrokes.slice(Math.max(0, start - DEFECT_CONTEXT_KEYSTROKE_COUNT), start);
    const state = updateTrust(states.at(-1), keystrokes.slice(start, start + batchSize), profile, preceding);
    states.push(JSON.parse(JSON.stringify(state)));
  }
  return states;
}

test.each([1, 20, 40])(
  "in batches of %i, a takeover raises the alarm, and the genuine user's return clears it",
  (batchSize) => {
    const genuineTyping = simulateSession(1, 3, 600);
    const typing = concatenateTypings(genuineTyping, simulateSession(IMPOSTOR, 3, 300), simulateSession(1, 4, 200));
    const states = collectTrustStates(typing, batchSize);
    const delay = states.find(({ alarm }) => alarm).keystrokeCount - genuineTyping.keystrokes.length;
    expect(delay).toBeGreaterThan(0);
    expect(delay).toBeLessThan(120);
    expect(states.every(({ level }) => level >= 0 && level <= 1)).toBe(true);
    expect(states.at(-1)).toMatchObject({ alarm: false, keystrokeCount: typing.keystrokes.length });
  },
);

test("one large batch gives the same state as several small ones", () => {
  const typing = concatenateTypings(simulateSession(1, 3, 300), simulateSession(IMPOSTOR, 3, 40));
  expect(collectTrustStates(typing, 10_000).at(-1)).toEqual(collectTrustStates(typing, 30).at(-1));
});

test("a new keyboard raises no alarm", () => {
  const typing = mapHolds(simulateSession(1, 3, 2000), (hold) => hold + 40);
  expect(collectTrustStates(typing, 20).some(({ alarm }) => alarm)).toBe(false);
});

test.each([
  ["a coarse clock", quantizeEvents(simulateEvents(IMPOSTOR, 3), 100), claimedProfile],
  ["hidden keys", hideKeys(simulateEvents(IMPOSTOR, 3)), claimedProfile],
  ["a touch keyboard's holds", mapHolds(simulateSession(IMPOSTOR, 3), () => 2), claimedProfile],
  ["the cursor keys", simulateTaps(["ArrowLeft", "ArrowUp"], 500), claimedProfile],
  ["low-entropy input", simulateTaps(["KeyJ", "KeyK", "KeyH"], 500), claimedProfile],
  ["a very small enrollment", simulateSession(IMPOSTOR, 3), fitProfile([simulateSession(1, 1, 50).keystrokes])],
])("with %s, almost no keystroke is scored", (_, typing, profile) => {
  const states = collectTrustStates(typing, 20, profile);
  expect(states.some(({ alarm }) => alarm)).toBe(false);
  expect(states.at(-1).weighedCount).toBeLessThan(40);
});
