import { Client, captureError } from "../../support/client.js";
import { simulateEssay } from "../../support/simulated-class.js";
import { simulateContinuation, UNTYPED_TEXT } from "../../support/submissions.js";
import { waitForCurrentResult } from "../../support/wait.js";
import { queryCourse } from "../../support/lti-coursework.js";
import { launchAsInstructor, usePlatform, openWritingPage } from "../../support/lti-launch.js";

const fixture = usePlatform();
const AGREE = { given: true, noticeVersion: null };

async function createRecorder(student) {
  const { recording } = await student.call("consent", AGREE);
  const client = new Client(fixture.server.url, (await student.call("recorder-token")).token);
  return { client, recording, sendBatch: (batch) => client.ingest({ ...recording, ...batch }) };
}

test("a draft is unchanged after a relaunch, and is visible only to its student", async () => {
  const text = "  <b>Naïve</b> 😀\u0000\n";
  const openPage = (launch) => openWritingPage(fixture.platform, { course: "drafts", ...launch });
  const loadText = async (launch) => (await (await openPage(launch)).call("work")).text;
  await (await openPage({ user: "ada" })).call("draft", { text, editor: "a", base: 0, revision: 1 });
  expect(await loadText({ user: "ada" })).toBe(text);
  expect([await loadText({ user: "ben" }), await loadText({ user: "ada", link: "other" })]).toEqual(["", ""]);
  const noSubmissions = { submissions: { totalCount: 0 } };
  expect(
    await queryCourse(fixture.platform, fixture.admin, "drafts", "assignments { submissions { totalCount } }"),
  ).toEqual({
    assignments: [noSubmissions, noSubmissions],
  });
});

test("neither a late save nor a stale tab overwrites newer work", async () => {
  const { call } = await openWritingPage(fixture.platform, { user: "cleo" });
  await call("draft", { text: "newer", editor: "a", base: 0, revision: 2 });
  await call("draft", { text: "older", editor: "a", base: 0, revision: 1 });
  for (const operation of ["draft", "submission"]) {
    expect(await captureError(call(operation, { text: "old tab", editor: "b", base: 0, revision: 9 }))).toBe(
      "CONFLICT: This draft was changed in another window.",
    );
  }
  expect(await call("work")).toMatchObject({ text: "newer", submittedAt: null });
});

test("work is submitted once, and a retry changes nothing", async () => {
  const { call, submitText } = await openWritingPage(fixture.platform, { user: "dev" });
  expect(await captureError(submitText(" \n"))).toBe("BAD_USER_INPUT: There is nothing to hand in: the text is empty.");
  expect(await captureError(submitText("a".repeat(2_000_001)))).toMatch(
    /^LIMIT_EXCEEDED: The text has 2000001 characters/,
  );
  expect(await submitText("Final.")).toEqual(await submitText("Final."));
  expect(await captureError(submitText("Revised."))).toBe(
    "CONFLICT: This work has been handed in, and can't be changed.",
  );
  expect(await captureError(call("recorder-token"))).toBe("CONFLICT: This work has been handed in.");
});

test("nothing is recorded before consent or after withdrawal, and the work can still be submitted", async () => {
  const student = await openWritingPage(fixture.platform, { user: "eli" });
  const noConsentError = "FORBIDDEN: You have not agreed to be recorded.";
  expect(await student.call("work")).toMatchObject({
    consent: "UNASKED",
    notice: { text: expect.stringContaining("biometric") },
  });
  expect(await captureError(student.call("recorder-token"))).toBe(noConsentError);
  const { sendBatch, recording } = await createRecorder(student);
  await student.call("consent", { ...AGREE, given: false });
  expect(await captureError(student.call("recorder-token"))).toBe(noConsentError);
  expect(await captureError(sendBatch(simulateEssay("eli", 1).content))).toMatch(/consent/i);
  expect(await student.submitText("Unrecorded.")).toMatchObject({ text: "Unrecorded.", consent: "REFUSED" });
  expect(await fixture.admin.getSession(recording.sessionId, "id")).toBeNull();
});

test("a student's credentials read no result, access no other session and create no assignment", async () => {
  const student = await openWritingPage(fixture.platform, { user: "fay" });
  const { client, sendBatch, recording } = await createRecorder(student);
  await sendBatch(simulateEssay("ada", 1).content);
  expect(await captureError(new Client(fixture.server.url, student.secret).query("{ __typename }"))).toMatch(
    /^UNAUTHENTICATED/,
  );
  for (const field of ["result { current }", "words { PR }", "user { trie { path } }", "submission { id }"]) {
    expect(await captureError(client.getSession(recording.sessionId, field))).toMatch(/^FORBIDDEN/);
  }
  expect(await captureError(sendBatch({ sessionId: "other", events: [] }))).toMatch(/^FORBIDDEN/);
  expect(await captureError(student.call("assignment", { title: "a", instructions: "", maximumMark: 1 }))).toBe(
    "FORBIDDEN: This launch was not for making an assignment.",
  );
});

test("submitting closes the session, and the student sees the finding's message only while it is released", async () => {
  const student = await openWritingPage(fixture.platform, { user: "gus" });
  const { sendBatch, recording } = await createRecorder(student);
  const { text, content } = simulateEssay("ben", 1);
  await sendBatch(content);
  await student.submitText(text);
  const teacher = await launchAsInstructor(fixture.platform);
  expect(await waitForCurrentResult(teacher, recording.sessionId)).toEqual({ verdict: "INSUFFICIENT_DATA" });
  expect(await teacher.getSession(recording.sessionId, "finalText submission { text }")).toEqual({
    finalText: text,
    submission: { text },
  });

  const unreleasedWork = await student.call("work");
  expect(unreleasedWork.appeal).toEqual({ finding: null, messages: [] });
  const reviewAndLoadWork = async (released) => {
    const input = { sessionId: recording.sessionId, decision: "FOLLOW_UP", note: "Private", released };
    await teacher.query("mutation ($input: ReviewInput!) { reviewSession(input: $input) { id } }", { input });
    return student.call("work");
  };
  expect(await reviewAndLoadWork(false)).toEqual(unreleasedWork);
  expect(await reviewAndLoadWork(true)).toEqual({
    ...unreleasedWork,
    appeal: { finding: expect.stringMatching(/^There was no other typing of yours\D+$/), messages: [] },
  });
  expect(await reviewAndLoadWork(false)).toEqual(unreleasedWork);
});

test("a session whose first batch arrives after the submission is closed when the student next loads the work", async () => {
  const student = await openWritingPage(fixture.platform, { user: "hal" });
  const { sendBatch, recording } = await createRecorder(student);
  await student.submitText("Late.");
  await sendBatch(simulateEssay("ben", 2).content);
  await student.call("work");
  expect(await fixture.admin.getSession(recording.sessionId, "finalText")).toEqual({ finalText: "Late." });
});

test("a draft from before the student agreed is declined text, and one that was begun afterwards is not", async () => {
  const openPage = async (link) => {
    const student = await openWritingPage(fixture.platform, { user: "jo", link });
    await student.call("work");
    return student;
  };
  const submitContinuation = async (student) => {
    const { sendBatch, recording } = await createRecorder(student);
    const { text, content } = simulateContinuation(UNTYPED_TEXT, 20, 1, 100);
    await sendBatch(content);
    await student.submitText(text);
    return (await waitForCurrentResult(fixture.admin, recording.sessionId, "finding { kind }")).finding.kind;
  };
  const earlyDrafts = [await openPage("first"), await openPage("second")];
  for (const student of earlyDrafts) expect(await submitContinuation(student)).toBe("DECLINED");
  expect(await submitContinuation(await openPage("third"))).toBe("NOT_TYPED");
});

describe("with a published notice", () => {
  // A notice applies to the whole institution, so this test has its own server.
  const noticeFixture = usePlatform();

  test("a new notice is shown, and requires new consent", async () => {
    const student = await openWritingPage(noticeFixture.platform, { user: "ivy" });
    await student.call("consent", AGREE);
    await noticeFixture.admin.query(
      `mutation { publishNotice(input: { text: "Ours.", lawfulBasis: PUBLIC_TASK }) { version } }`,
    );
    expect(await student.call("work")).toMatchObject({ consent: "UNASKED", notice: { version: 1, text: "Ours." } });
    expect(await captureError(student.call("consent", AGREE))).toMatch(/^CONFLICT/);
    expect((await student.call("consent", { given: true, noticeVersion: 1 })).consent).toBe("GIVEN");
  });
});
