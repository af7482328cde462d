import { captureError } from "../../support/client.js";
import { runErasure } from "../../support/erasure.js";
import { useServer } from "../../support/installation.js";
import { enrollClass, ingestEssay, simulateEssay, simulateUniformTyping } from "../../support/simulated-class.js";
import { simulateContinuation, submitSession, UNTYPED_TEXT } from "../../support/submissions.js";
import { waitForCurrentResult, waitUntil } from "../../support/wait.js";

const fixture = useServer();
const IMPOSTOR_TYPIST = 77;

async function ingestContinuation(sessionId, streamId, { text, content }) {
  await fixture.admin.ingest({ sessionId, userId: "ada", streamId, ...content });
  return text;
}

/** The finding of each version, and the session's state in the review queue, once the analysis is done. */
async function waitForFindings(sessionId) {
  await waitForCurrentResult(fixture.admin, sessionId);
  const fields = "needsALook hasFlaggedEarlierVersion versions { verification { finding { kind } } }";
  const { versions, ...queueState } = await fixture.admin.getSession(sessionId, fields);
  return { findings: versions.map(({ verification }) => verification.finding.kind), ...queueState };
}

beforeAll(() => enrollClass(fixture.admin));

test("closing with a final text never deadlocks with an erasure of the session's user", async () => {
  const errorCodes = new Set();
  for (let round = 0; round < 15; round++) {
    const id = `round-${round}`;
    await fixture.admin.ingest({ sessionId: id, userId: id, events: simulateUniformTyping("abc") });
    const outcomes = await Promise.allSettled([
      fixture.admin.close(id, "abc"),
      fixture.admin.query(`mutation { eraseUser(userId: "${id}") { sessionsErased } }`),
    ]);
    for (const { reason } of outcomes) if (reason) errorCodes.add(reason.code);
  }
  // NOT_FOUND is the correct answer if the erasure commits first.
  errorCodes.delete("NOT_FOUND");
  expect([...errorCodes]).toEqual([]);
});

describe("a revision", () => {
  test("keeps the origins of the text that stays, and is idempotent", async () => {
    const first = simulateEssay("ada", 3);
    await submitSession(fixture.admin, "extended", first);
    const text = await ingestContinuation("extended", "edit", simulateContinuation(first.text, "ada", 4, 50));
    expect(await captureError(fixture.admin.close("extended", text))).toMatch(/^CONFLICT: .* reviseSession/);
    await Promise.all([fixture.admin.revise("extended", text), fixture.admin.revise("extended", text)]);
    await waitForCurrentResult(fixture.admin, "extended");
    const verification = { verdict: "MATCH", accountedFor: 1 };
    const fields = "finalText lateBatchCount versions { number finalText verification { verdict accountedFor } }";
    expect(await fixture.admin.getSession("extended", fields)).toEqual({
      finalText: text,
      lateBatchCount: 0,
      versions: [
        { number: 1, finalText: first.text, verification },
        { number: 2, finalText: text, verification },
      ],
    });
  });

  test("that is begun and abandoned doesn't change the finding", async () => {
    const { text, content } = simulateEssay("ada", 5);
    await submitSession(fixture.admin, "abandoned", { text, content });
    const deletion = { time: 1e7, inputType: "deleteContentBackward", position: 0, removed: text.length };
    await fixture.admin.ingest({ sessionId: "abandoned", userId: "ada", batch: 1, events: [], edits: [deletion] });
    expect((await waitForFindings("abandoned")).findings).toEqual(["MATCH"]);
  });

  test("has its own result, and returns to the queue although an earlier version was reviewed", async () => {
    const first = simulateEssay(IMPOSTOR_TYPIST, 1);
    await submitSession(fixture.admin, "reviewed", first);
    await fixture.admin.query(
      'mutation { reviewSession(input: { sessionId: "reviewed", decision: NO_CONCERN }) { id } }',
    );
    const continuation = simulateContinuation(first.text, IMPOSTOR_TYPIST, 2, 300);
    await fixture.admin.revise("reviewed", await ingestContinuation("reviewed", "edit", continuation));
    expect(await waitForFindings("reviewed")).toMatchObject({ findings: ["MISMATCH", "MISMATCH"], needsALook: true });
    expect(await fixture.admin.getSession("reviewed", "review { version finding { kind } }")).toEqual({
      review: { version: 1, finding: { kind: "MISMATCH" } },
    });
  });

  test("that replaces flagged work before its analysis leaves that version listed, also after an erasure", async () => {
    await ingestEssay(fixture.admin, { sessionId: "classmate", userId: "fay", typist: 20, day: 1 });
    await fixture.admin.enroll("classmate");
    const first = await ingestEssay(fixture.admin, {
      sessionId: "replaced",
      userId: "ada",
      typist: IMPOSTOR_TYPIST,
      day: 3,
    });
    const { text, content } = simulateEssay("ada", 6);
    await fixture.admin.close("replaced", first);
    await fixture.admin.revise("replaced", await ingestContinuation("replaced", "edit", { text, content }));
    const expected = { findings: ["MISMATCH", "MATCH"], needsALook: false, hasFlaggedEarlierVersion: true };
    expect(await waitForFindings("replaced")).toEqual(expected);
    const query = "{ sessions(filter: { hasFlaggedEarlierVersion: true, findings: [MATCH] }) { nodes { id } } }";
    expect((await fixture.admin.query(query)).sessions.nodes).toEqual([{ id: "replaced" }]);

    await runErasure(fixture.admin, 'eraseUser(userId: "fay")');
    expect(await waitForFindings("replaced")).toEqual(expected);

    const { sessions } = (await fixture.admin.query('{ exportUser(userId: "ada") }')).exportUser;
    expect(sessions.find((session) => session.id === "replaced")).toMatchObject({
      finalText: text,
      earlierVersions: [{ versionNumber: 1, finalText: first, verification: { finding: "MISMATCH" } }],
    });
  });

  test("leaves the earlier version its late batches", async () => {
    const first = simulateEssay("ada", 7);
    await fixture.admin.handIn("closeSession", { sessionId: "offline", userId: "ada", finalText: first.text });
    await ingestContinuation("offline", "queued", first);
    await fixture.admin.revise(
      "offline",
      await ingestContinuation("offline", "edit", simulateContinuation(first.text, "ada", 8, 50)),
    );
    expect((await waitForFindings("offline")).findings).toEqual(["MATCH", "MATCH"]);
  });

  test("is rejected in no-text mode, where a final result would stand for another text", async () => {
    const text = await ingestEssay(fixture.admin, { sessionId: "no-text", userId: "ben", day: 3, characters: 100 });
    await fixture.installation.runSql(
      `UPDATE "Session" SET "storagePolicy" = 'NO_TEXT' WHERE "externalId" = 'no-text'`,
    );
    await fixture.admin.revise("no-text", text, { templateText: "Question 1" });
    await waitUntil(async () => (await fixture.admin.getSession("no-text", "textDeletedAt")).textDeletedAt);
    expect(await captureError(fixture.admin.revise("no-text", UNTYPED_TEXT))).toMatch(/^CONFLICT: .* NO_TEXT/);
    expect((await fixture.admin.getSession("no-text", "versions { finalText templateText }")).versions).toEqual([
      { finalText: null, templateText: null },
    ]);
  });
});

test("work that could not be recorded needs no batch and no look, and its text stays excused in a revision", async () => {
  const handIn = { sessionId: "mobile", userId: "ada", finalText: UNTYPED_TEXT, recordingUnavailable: true };
  const recorder = await fixture.admin.withKey({ scopes: ["RECORD"] });
  expect(await captureError(recorder.handIn("closeSession", handIn))).toMatch(/^FORBIDDEN/);
  await fixture.admin.handIn("closeSession", handIn);
  expect(await captureError(fixture.admin.handIn("closeSession", { ...handIn, userId: "ben" }))).toMatch(/^CONFLICT/);
  const text = await ingestContinuation("mobile", "edit", simulateContinuation(UNTYPED_TEXT, "ada", 9, 100));
  await fixture.admin.revise("mobile", text);
  expect(await waitForFindings("mobile")).toMatchObject({
    findings: ["NOT_RECORDED", "NOT_RECORDED"],
    needsALook: false,
  });
  await fixture.admin.revise("mobile", text + "Nothing recorded this other sentence about lighthouses. ".repeat(200));
  expect((await waitForFindings("mobile")).findings.at(-1)).toBe("NOT_TYPED");
});

test("a template is not judged, in a revision either, and can't change on a retry", async () => {
  const text = await ingestContinuation("form", "first", simulateContinuation(UNTYPED_TEXT, "ada", 10));
  const handIn = { sessionId: "form", finalText: text, templateText: UNTYPED_TEXT };
  await fixture.admin.handIn("closeSession", handIn);
  expect(await captureError(fixture.admin.handIn("closeSession", { ...handIn, templateText: text }))).toMatch(
    /^CONFLICT/,
  );
  await fixture.admin.revise(
    "form",
    await ingestContinuation("form", "edit", simulateContinuation(text, "ada", 11, 50)),
  );
  expect((await waitForFindings("form")).findings).toEqual(["MATCH", "MATCH"]);
});
