// How much of the submitted text the recorded typing accounts for, and the effect on the verdict.
import { useServer } from "../../support/installation.js";
import { enrollClass, simulateEssay } from "../../support/simulated-class.js";
import { simulatePastedEssay, submitSession, UNTYPED_TEXT } from "../../support/submissions.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
const VERIFICATION_FIELDS = "verdict accountedFor reasons { code }";
const NOT_TYPED_RESULT = { verdict: "INCONCLUSIVE", reasons: [{ code: "TEXT_NOT_TYPED" }] };

function submitAndVerify(sessionId, essay) {
  return submitSession(fixture.admin, sessionId, essay, VERIFICATION_FIELDS);
}

beforeAll(() => enrollClass(fixture.admin));

test("typed text is fully accounted for, with edits or with key events alone", async () => {
  const expected = { verdict: "MATCH", accountedFor: 1, reasons: [] };
  expect(await submitAndVerify("typed", simulateEssay("ada", 3))).toEqual(expected);
  const { text, content } = simulateEssay("ada", 4);
  expect(await submitAndVerify("keys-only", { text, content: { events: content.events } })).toEqual(expected);
});

test("a mostly pasted essay is not a MATCH, although its keystrokes match", async () => {
  expect(await submitAndVerify("pasted", simulatePastedEssay("ada", 5))).toMatchObject(NOT_TYPED_RESULT);
  const { composition } = await fixture.admin.getSession("pasted", "composition { shares { origin share } }");
  expect(composition.shares.find(({ origin }) => origin === "PASTED").share).toBeGreaterThan(0.7);
});

test("an essay replaced at submission is not a MATCH, even if the text arrives after the first result", async () => {
  const { events } = simulateEssay("ada", 6).content;
  expect((await submitAndVerify("swapped", { text: null, content: { events } })).verdict).toBe("MATCH");
  await fixture.admin.close("swapped", UNTYPED_TEXT);
  expect(await waitForCurrentResult(fixture.admin, "swapped", "verdict finding { kind }")).toEqual({
    verdict: "INSUFFICIENT_DATA",
    finding: { kind: "NOT_TYPED" },
  });
});
