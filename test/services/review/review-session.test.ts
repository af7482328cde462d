import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, simulateSharedTyping, simulateEssay, ingestEssay } from "../../support/simulated-class.js";
import { simulatePastedEssay, submitSession, UNTYPED_TEXT } from "../../support/submissions.js";

const fixture = useServer();

function reviewSession(client, input) {
  return client.query("mutation ($input: ReviewInput!) { reviewSession(input: $input) { needsALook } }", { input });
}

async function listReviewQueue(filter = {}) {
  const query = `query ($filter: SessionFilter, $after: String) { course(id: "history") {
    sessions(order: ATTENTION_FIRST, first: 2, after: $after, filter: $filter) { nodes { id } pageInfo { endCursor } } } }`;
  const ids = [];
  let after = null;
  do {
    const { sessions } = (await fixture.admin.query(query, { filter: { enrolled: false, ...filter }, after })).course;
    ids.push(...sessions.nodes.map(({ id }) => id));
    after = sessions.pageInfo.endCursor;
  } while (after);
  return ids;
}

beforeAll(() => enrollClass(fixture.admin));

test("the review queue is ordered by priority, and a review removes a session from those that need one", async () => {
  const removeEdits = ({ text, content }) => ({ text, content: { events: content.events } });
  const essays = {
    typed: simulateEssay("ada", 3),
    "keys-only": removeEdits(simulateEssay("ada", 4)),
    pasted: simulatePastedEssay("ada", 5),
    swapped: { ...removeEdits(simulateEssay("ada", 6)), text: UNTYPED_TEXT },
    impostor: { content: simulateEssay(77, 1).content },
    shared: { content: { events: simulateSharedTyping(["ada", "dev", "ada"], 10) } },
  };
  for (const [sessionId, essay] of Object.entries(essays)) await submitSession(fixture.admin, sessionId, essay);
  await ingestEssay(fixture.admin, { sessionId: "open", userId: "ada", day: 9 });
  expect(await listReviewQueue()).toEqual(["impostor", "shared", "swapped", "pasted", "open", "keys-only", "typed"]);
  expect(await listReviewQueue({ verdicts: ["MATCH"] })).toEqual(["keys-only", "typed"]);
  expect(await listReviewQueue({ findings: ["PARTIAL_MISMATCH", "NOT_TYPED"] })).toEqual([
    "shared",
    "swapped",
    "pasted",
  ]);

  const decision = { sessionId: "impostor", decision: "FOLLOW_UP", note: "<b>Broken wrist?</b>\nAsk." };
  expect(await reviewSession(fixture.admin, decision)).toEqual({ reviewSession: { needsALook: false } });
  expect(await listReviewQueue({ needsALook: true })).toEqual(["shared", "swapped", "pasted"]);
  expect(
    (await fixture.admin.getSession("impostor", "review { decision note reviewerName verdict released }")).review,
  ).toEqual({
    decision: "FOLLOW_UP",
    note: decision.note,
    reviewerName: "admin",
    verdict: "MISMATCH",
    released: false,
  });
});

test("without the scope, a key can't filter or sort by results and reviews, or write a review", async () => {
  const client = await fixture.admin.withKey({ scopes: ["ENROLL"] });
  for (const args of [
    "order: ATTENTION_FIRST",
    "filter: { verdicts: [MISMATCH] }",
    "filter: { findings: [UNCHECKABLE] }",
    "filter: { hasFlaggedEarlierVersion: false }",
    "filter: { needsALook: false }",
    "filter: { reviewed: true }",
  ]) {
    expect(await captureError(client.query(`{ sessions(${args}) { totalCount } }`))).toMatch(/^FORBIDDEN/);
  }
  expect(await captureError(reviewSession(client, { sessionId: "ada-1", decision: "NO_CONCERN" }))).toMatch(
    /^FORBIDDEN/,
  );
});
