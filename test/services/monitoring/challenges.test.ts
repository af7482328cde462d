import { simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { enrollClass } from "../../support/simulated-class.js";

const fixture = useServer();
beforeAll(() => enrollClass(fixture.admin));

const issueChallenge = async (lifetimeSeconds = 300) =>
  (
    await fixture.admin.query(
      'mutation ($lifetimeSeconds: Int!) { issueChallenge(userId: "ada", lifetimeSeconds: $lifetimeSeconds) { id text } }',
      { lifetimeSeconds },
    )
  ).issueChallenge;
let sessionCount = 0;

async function answerChallenge({ id, text }, { typist = 1, userId = "ada" } = {}) {
  const sessionId = `answer-${++sessionCount}`;
  await fixture.admin.ingest({
    sessionId,
    userId,
    courseId: "history",
    ...simulateTyping(simulatedTypist(typist), text, { seed: 1 }),
  });
  const query =
    "mutation ($id: ID!, $sessionId: ID!) { answerChallenge(challengeId: $id, sessionId: $sessionId) { outcome } }";
  return (await fixture.admin.query(query, { id, sessionId })).answerChallenge.outcome;
}

test("a challenge is passed when its user types its text, and can be answered only once", async () => {
  const challenge = await issueChallenge();
  expect(await captureError(answerChallenge(challenge, { userId: "ben" }))).toMatch(/^NOT_FOUND/);
  expect(await answerChallenge(challenge)).toBe("PASSED");
  expect(await captureError(answerChallenge(challenge))).toMatch(/^NOT_FOUND/);
});

test("a challenge fails for another typist, for another challenge's text, and after it expires", async () => {
  expect(await answerChallenge(await issueChallenge(), { typist: 77 })).toBe("WRONG_RHYTHM");
  expect(await answerChallenge({ ...(await issueChallenge()), text: (await issueChallenge()).text })).toBe(
    "WRONG_TEXT",
  );
  expect(await captureError(answerChallenge(await issueChallenge(0)))).toBe(
    "CONFLICT: The challenge has expired. Issue another.",
  );
});
