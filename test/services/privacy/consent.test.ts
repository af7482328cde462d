import { captureError } from "../../support/client.js";
import { useServer } from "../../support/installation.js";
import { simulateEssay, simulateUniformTyping } from "../../support/simulated-class.js";
import { simulateContinuation, simulatePastedEssay, UNTYPED_TEXT } from "../../support/submissions.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = useServer();
let nextBatchNumber = 0;
const ingestNextBatch = (userId) =>
  fixture.admin.ingest({
    sessionId: `by-${userId}`,
    userId,
    batch: nextBatchNumber++,
    events: simulateUniformTyping("hi"),
  });
const publishNotice = async (text, lawfulBasis) =>
  (
    await fixture.admin.query("mutation ($input: NoticeInput!) { publishNotice(input: $input) { version } }", {
      input: { text, lawfulBasis },
    })
  ).publishNotice.version;
const recordConsent = (input, client = fixture.admin) =>
  client.query("mutation ($input: ConsentInput!) { recordConsent(input: $input) { state mayRecord } }", { input });

// The notice applies to the whole institution, so each test starts with one that needs no consent.
beforeEach(() => publishNotice("We record typing.", "PUBLIC_TASK"));

test("after a withdrawal ingest is rejected under any lawful basis, even once the user is erased", async () => {
  await ingestNextBatch("ada");
  await publishNotice("We record typing rhythm.", "PUBLIC_TASK");
  await ingestNextBatch("ada");
  expect(await recordConsent({ userId: "ada", given: false })).toEqual({
    recordConsent: { state: "WITHDRAWN", mayRecord: false },
  });

  const query =
    'mutation { ingestEvents(input: { sessionId: "by-ada", userId: "ada", batch: 99, events: [] }) { late } }';
  expect((await fixture.admin.send(query)).errors).toMatchObject([
    {
      message: "Nothing may be recorded: the user has withdrawn consent.",
      extensions: { code: "FORBIDDEN", reason: "NO_CONSENT" },
    },
  ]);
  await fixture.admin.query('mutation { eraseUser(userId: "ada") { sessionsErased } }');
  expect(await captureError(ingestNextBatch("ada"))).toMatch(/withdrawn consent/);
  expect(await fixture.admin.getUser("ada", "id")).toBeNull();
});

describe("a period without consent", () => {
  const DECLINED = { finding: "DECLINED", needsALook: false };
  const NOT_TYPED = { finding: "NOT_TYPED", needsALook: true };

  async function ingestText(userId, { text, content }, address = {}) {
    await fixture.admin.ingest({ sessionId: userId, userId, ...content, ...address });
    return text;
  }

  async function withdrawAndConsent(userId) {
    await recordConsent({ userId, given: false });
    const { notice } = (await fixture.admin.query("{ institution { notice { version } } }")).institution;
    await recordConsent({ userId, given: true, noticeVersion: notice.version });
  }

  async function waitForOutcome(sessionId) {
    const { finding } = await waitForCurrentResult(fixture.admin, sessionId, "finding { kind }");
    return { finding: finding.kind, ...(await fixture.admin.getSession(sessionId, "needsALook")) };
  }

  const computeFinding = async (sessionId) =>
    (await fixture.admin.query(`{ verification(sessionId: "${sessionId}") { finding { kind } } }`)).verification.finding
      .kind;

  test("excuses the text written during it, even after later consent and a new notice", async () => {
    const text = await ingestText("halfway", simulateEssay(20, 1, 200));
    await recordConsent({ userId: "halfway", given: false });
    await fixture.admin.close("halfway", text + UNTYPED_TEXT);
    expect(await waitForOutcome("halfway")).toEqual(DECLINED);
    const noticeVersion = await publishNotice("Another notice.", "CONSENT");
    await recordConsent({ userId: "halfway", given: true, noticeVersion });
    expect(await computeFinding("halfway")).toBe("DECLINED");
  });

  test("doesn't excuse a recorded paste", async () => {
    const text = await ingestText("paster", simulatePastedEssay(20, 1));
    await recordConsent({ userId: "paster", given: false });
    await fixture.admin.close("paster", text);
    expect(await waitForOutcome("paster")).toEqual(NOT_TYPED);
  });

  test("excuses nothing after the hand-in, even with a late batch or a revision", async () => {
    const text = (await ingestText("late", simulateEssay(20, 1, 200))) + UNTYPED_TEXT;
    await fixture.admin.close("late", text);
    await withdrawAndConsent("late");
    const revised = await ingestText("late", simulateContinuation(text, 20, 2, 50), { streamId: "second" });
    expect(await computeFinding("late")).toBe("NOT_TYPED");
    await fixture.admin.revise("late", revised);
    expect(await waitForOutcome("late")).toEqual(NOT_TYPED);
  });

  test("begins with a new notice whose basis is CONSENT", async () => {
    const text = await ingestText("noticed", simulateEssay(20, 1, 200));
    const noticeVersion = await publishNotice("May we go on recording?", "CONSENT");
    await recordConsent({ userId: "noticed", given: true, noticeVersion });
    const continuation = simulateContinuation(text + UNTYPED_TEXT, 20, 2, 200);
    await fixture.admin.close("noticed", await ingestText("noticed", continuation, { streamId: "second" }));
    expect(await waitForOutcome("noticed")).toEqual(DECLINED);
  });

  test("excuses a draft only in the first recording after it, or if the draft is known to be older", async () => {
    const startedAt = new Date(Date.now() - 60_000);
    await withdrawAndConsent("drafter");
    for (const sessionId of ["first", "second", "older"]) {
      const finalText = await ingestText("drafter", simulateContinuation(UNTYPED_TEXT, 20, 1, 100), { sessionId });
      await fixture.admin.handIn("closeSession", { sessionId, finalText, ...(sessionId === "older" && { startedAt }) });
    }
    expect(await Promise.all(["first", "second", "older"].map(waitForOutcome))).toEqual([
      DECLINED,
      NOT_TYPED,
      DECLINED,
    ]);
    await fixture.admin.query('mutation { eraseSession(sessionId: "first") { sessionsErased } }');
    expect(await computeFinding("second")).toBe("NOT_TYPED");
  });

  test("lets an empty session be closed, and creates none", async () => {
    await fixture.admin.ingest({ sessionId: "empty", userId: "refuser", events: [] });
    await recordConsent({ userId: "refuser", given: false });
    const handIn = (sessionId) =>
      fixture.admin.handIn("closeSession", { sessionId, userId: "refuser", finalText: UNTYPED_TEXT });
    await handIn("empty");
    expect(await waitForOutcome("empty")).toEqual(DECLINED);
    expect(await captureError(handIn("missing"))).toMatch(/^FORBIDDEN: .* withdrawn consent/);
  });

  test("is exported with every decision, of which an erasure keeps only a withdrawal in force", async () => {
    const listDecisions = async () =>
      (await fixture.admin.query('{ exportUser(userId: "fickle") }')).exportUser.consentHistory.map(
        ({ given }) => given,
      );
    await ingestNextBatch("fickle");
    await withdrawAndConsent("fickle");
    await recordConsent({ userId: "fickle", given: false });
    expect(await listDecisions()).toEqual([false, true, false]);
    await fixture.admin.query('mutation { eraseUser(userId: "fickle") { sessionsErased } }');
    expect(await listDecisions()).toEqual([false]);
  });
});

test("if the lawful basis is CONSENT, consent is required for each version of the notice", async () => {
  await ingestNextBatch("ben");
  const version = await publishNotice("May we record typing rhythm?", "CONSENT");
  expect(await captureError(ingestNextBatch("ben"))).toMatch(/hasn't consented to the current notice/);
  expect(await captureError(recordConsent({ userId: "ben", given: true, noticeVersion: version - 1 }))).toMatch(
    new RegExp(`^CONFLICT: The notice is now at version ${version}\\.`),
  );
  await recordConsent({ userId: "ben", given: true, noticeVersion: version });
  await ingestNextBatch("ben");

  expect(await publishNotice("May we record typing rhythm?", "CONSENT")).toBe(version);
  await ingestNextBatch("ben");
  await publishNotice("May we record it, and keep it longer?", "CONSENT");
  expect(await captureError(ingestNextBatch("ben"))).toMatch(/hasn't consented/);
});

test("a key confined to a user records consent only for that user", async () => {
  await ingestNextBatch("eli");
  const client = await fixture.admin.withKey({ scopes: ["INGEST"], userId: "cleo" });
  await recordConsent({ userId: "cleo", given: false }, client);
  expect(await captureError(recordConsent({ userId: "eli", given: false }, client))).toMatch(/^NOT_FOUND/);
});
