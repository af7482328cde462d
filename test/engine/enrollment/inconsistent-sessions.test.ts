import { findInconsistentSessions } from "../../../src/engine/enrollment/inconsistent-sessions.js";
import {
  IMPOSTOR,
  quantizeEvents,
  simulateEvents,
  simulateProfile,
  simulateSession,
} from "../../support/simulated-profiles.js";

const gallery = [2, 3, 4, 5].map(simulateProfile);

describe("enrolled sessions", () => {
  test.each([
    ["none", [], []],
    ["one", [1], []],
    ["all by one person", [1, 1, 1], []],
    ["one by an impostor", [1, IMPOSTOR, 1], [1]],
    ["two by an impostor, which are consistent with each other", [IMPOSTOR, 1, 1, IMPOSTOR, 1], [0, 3]],
    ["as many by each", [1, IMPOSTOR], [0, 1]],
  ])("%s", (_, typists, expectedIndices) => {
    const sessions = typists.map((typist, day) => simulateSession(typist, day));
    expect(findInconsistentSessions(sessions, gallery)).toEqual(expectedIndices);
  });

  test("sessions that can't be compared are not reported", () => {
    const sessions = [
      quantizeEvents(simulateEvents(1, 3), 100),
      simulateSession(1, 1),
      simulateSession(IMPOSTOR, 1, 20),
    ];
    expect(findInconsistentSessions(sessions, [])).toEqual([]);
  });
});
