import { evaluateTakeovers } from "../../../src/engine/evaluation/protocols/takeovers.js";
import { simulateSession } from "../../support/simulated-profiles.js";

const buildCorpus = (typists) =>
  typists.flatMap((typist, user) =>
    [1, 2].map((day) => ({ user: `${user}`, session: `${day}`, ...simulateSession(typist, 2 * user + day) })),
  );

test("counts alarms on genuine sessions and on takeovers", () => {
  const result = evaluateTakeovers(buildCorpus([1, 2, 3]));
  expect(result).toMatchObject({ falseAlarmCount: 0, takeoverCount: 12, detectedCount: 12 });
  expect(result.medianDelay).toBeLessThan(100);
});

test("returns a null delay if no takeover is detected", () => {
  expect(evaluateTakeovers(buildCorpus([1, 1]))).toMatchObject({
    takeoverCount: 4,
    detectedCount: 0,
    medianDelay: null,
  });
});

test("rejects a corpus with one user", () => {
  expect(() => evaluateTakeovers(buildCorpus([1]))).toThrow(
    "The protocol requires 2 users with at least 2 sessions each, but the corpus has 1.",
  );
});
