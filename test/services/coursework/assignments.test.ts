// All typing here is simulated.
import { INPUT_PATHS } from "../../../src/engine/simulation/index.js";
import { captureError } from "../../support/client.js";
import {
  createAssignment,
  createCourse,
  createLink,
  decide,
  handInEssay,
  listStudents,
  openLink,
  openWork,
} from "../../support/linked-coursework.js";
import { markSubmission, queryCourse } from "../../support/lti-coursework.js";
import { launchTool, openWritingPage, usePlatform } from "../../support/lti-launch.js";
import { simulateEssay } from "../../support/simulated-class.js";
import { simulateContinuation } from "../../support/submissions.js";
import { waitForCurrentResult } from "../../support/wait.js";

const fixture = usePlatform();
const addDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();

/** Each test has its own course, whose students' IDs begin with its name. */
async function setUpAssignment(courseId, studentCount, input = {}) {
  const userIds = Array.from({ length: studentCount }, (_, index) => `${courseId}-${index}`);
  await createCourse(fixture.admin, courseId, userIds);
  const teacher = await fixture.admin.withKey({
    name: "Tess",
    scopes: ["VERIFY", "READ_TEXT", "REVIEW", "ENROLL"],
    courseId,
  });
  return { teacher, userIds, id: await createAssignment(teacher, { courseId, ...input }) };
}

const updateAssignment = (client, id, input) =>
  client.query("mutation ($id: ID!, $input: AssignmentChanges!) { updateAssignment(id: $id, input: $input) { id } }", {
    id,
    input,
  });
const deleteAssignment = (client, id) =>
  client.query("mutation ($id: ID!) { deleteAssignment(id: $id) { sessionsErased } }", { id });
const reopenWork = (client, id) =>
  client.query('mutation ($id: ID!) { reopenSubmission(id: $id, reason: "Add sources.") { state } }', { id });
const extendDueDate = (client, id, userId, dueAt) =>
  client.query(
    "mutation ($id: ID!, $userId: ID!, $dueAt: DateTimeISO) { extendDueDate(assignmentId: $id, userId: $userId, dueAt: $dueAt) { state } }",
    { id, userId, dueAt },
  );

async function confirmEnrollment(client, id, userIds, supervised = true) {
  const query =
    "mutation ($id: ID!, $userIds: [ID!]!, $supervised: Boolean!) { confirmEnrollment(assignmentId: $id, userIds: $userIds, supervised: $supervised) { outcome } }";
  return (await client.query(query, { id, userIds, supervised })).confirmEnrollment.map(({ outcome }) => outcome);
}

test("every student is listed, and lateness follows the due date and extensions", async () => {
  const { teacher, userIds, id } = await setUpAssignment("due", 4, { dueAt: addDays(-1) });
  await handInEssay(teacher, id, userIds[0]);
  const decliner = await openWork(teacher, id, userIds[1]);
  await decliner.call("consent", { given: false, noticeVersion: null });
  await extendDueDate(teacher, id, userIds[1], addDays(1));
  expect(await decliner.submitText("Mine.")).toMatchObject({ isExtended: true, isLate: false });
  await (await openWork(teacher, id, userIds[2])).call("work");
  await extendDueDate(teacher, id, userIds[3], addDays(2));
  const listRows = async () =>
    (await listStudents(teacher, id, "state late extended recordingDeclined")).map(Object.values);
  expect(await listRows()).toEqual([
    ["HANDED_IN", true, false, false],
    ["HANDED_IN", false, true, true],
    ["WRITING", false, false, false],
    ["NOT_STARTED", false, true, false],
  ]);

  await extendDueDate(teacher, id, userIds[1], null);
  expect((await listRows())[1]).toEqual(["HANDED_IN", true, false, true]);
  await updateAssignment(teacher, id, { dueAt: addDays(3) });
  expect((await listRows()).flatMap(([, late, extended]) => [late, extended])).not.toContain(true);
  expect(await captureError(extendDueDate(teacher, id, userIds[0], addDays(2)))).toMatch(
    /^BAD_USER_INPUT: An extension must be later/,
  );
  expect(await captureError(extendDueDate(teacher, id, "stranger", addDays(5)))).toBe(
    'NOT_FOUND: The assignment has no student "stranger".',
  );
});

test("new wording reaches students and sessions, and a maximum is fixed once work is marked", async () => {
  const { teacher, userIds, id } = await setUpAssignment("wording", 1, { instructions: "Write." });
  const { page, sessionId } = await handInEssay(teacher, id, userIds[0]);
  await updateAssignment(teacher, id, { title: "L’été de José", maximumMark: 20 });
  await markSubmission(teacher, sessionId, 15, "Good.");
  expect(await page.call("work")).toMatchObject({
    title: "L’été de José",
    instructions: "Write.",
    mark: { value: 15, maximum: 20, comment: "Good." },
  });
  const { sessions } = await teacher.query(
    "query ($search: String) { sessions(filter: { search: $search }) { nodes { title } } }",
    { search: "\tl'ETE de\tjose\n" },
  );
  expect(sessions.nodes).toEqual([{ title: "L’été de José" }]);
  expect(await captureError(updateAssignment(teacher, id, { maximumMark: 10 }))).toMatch(
    /^CONFLICT: Some work is already marked/,
  );
  expect(await captureError(updateAssignment(teacher, id, { title: " " }))).toBe(
    "BAD_USER_INPUT: The change is invalid: title is empty.",
  );
});

test("the analyzed text is that of the HTML, whatever text the page sends beside it", async () => {
  const { teacher, userIds, id } = await setUpAssignment("html", 1);
  const page = await openWork(teacher, id, userIds[0]);
  const { text, content } = simulateEssay(1, 1, 300);
  const sessionId = await page.record(content);
  await page.call("submission", {
    text,
    html: "<h2 hidden>Bought</h2><p>elsewhere</p>",
    editor: "page",
    base: 0,
    revision: 1,
  });
  expect(await teacher.getSession(sessionId, "finalText submission { html }")).toEqual({
    finalText: "Bought\nelsewhere",
    submission: { html: "<h2>Bought</h2><p>elsewhere</p>" },
  });
});

test("reopened work is a private draft, and each hand-in is a version whose typing is accounted for", async () => {
  const { teacher, userIds, id } = await setUpAssignment("reopen", 1);
  const { page, sessionId, ...first } = await handInEssay(teacher, id, userIds[0]);
  const texts = [first.text];
  for (const day of [2, 3]) {
    const { revision } = await page.call("work");
    await reopenWork(teacher, sessionId);
    const staleSave = page.call("submission", {
      text: "Stale.",
      editor: "page",
      base: revision,
      revision: revision + 1,
    });
    expect(await captureError(staleSave)).toMatch(/^CONFLICT/);
    expect(await page.call("work")).toMatchObject({ submittedAt: null, reopening: { reason: "Add sources." } });
    const { text, content } = simulateContinuation(texts.at(-1), "ada", day, 150);
    await page.record(content, `day-${day}`);
    expect(await teacher.getSession(sessionId, "draft edits { text } submission { id }")).toEqual({
      draft: true,
      edits: [],
      submission: null,
    });
    await page.submitText(text);
    texts.push(text);
  }
  await page.call("work");
  const { versions } = await teacher.getSession(sessionId, "versions { finalText }");
  expect(versions.map(({ finalText }) => finalText)).toEqual(texts);
  expect(await waitForCurrentResult(teacher, sessionId, "accountedFor")).toEqual({ accountedFor: 1 });
});

test("work that is reopened after its typing was erased is not flagged for the earlier text", async () => {
  const { teacher, userIds, id } = await setUpAssignment("expired", 1);
  await (await openWork(teacher, id, userIds[0])).call("consent", { given: true, noticeVersion: null });
  const { page, sessionId, ...first } = await handInEssay(teacher, id, userIds[0], { characters: 600 });
  await fixture.admin.query("mutation ($id: ID!) { eraseSession(sessionId: $id) { sessionsErased } }", {
    id: sessionId,
  });
  await reopenWork(teacher, sessionId);
  const { text, content } = simulateContinuation(first.text, "ada", 2, 100);
  await page.record(content);
  await page.submitText(text);
  expect(await waitForCurrentResult(teacher, sessionId, "finding { kind }")).toEqual({
    finding: { kind: "NOT_RECORDED" },
  });
});

test("deleting an assignment keeps enrolled typing and referred work, and erases the rest", async () => {
  const { teacher, userIds, id } = await setUpAssignment("delete", 2);
  const [enrolled, referred] = await Promise.all(userIds.map((userId) => handInEssay(teacher, id, userId)));
  await teacher.enroll(enrolled.sessionId);
  await decide(teacher, { sessionId: referred.sessionId, decision: "REFERRED" });
  expect(await captureError(deleteAssignment(teacher, id))).toMatch(/^CONFLICT: .* referred onwards/);
  await decide(teacher, { sessionId: referred.sessionId, decision: "WITHDRAWN" });
  expect(await deleteAssignment(teacher, id)).toEqual({ deleteAssignment: { sessionsErased: 1 } });
  expect(await teacher.query('{ course(id: "delete") { assignments { id } sessions { nodes { id } } } }')).toEqual({
    course: { assignments: [], sessions: { nodes: [{ id: enrolled.sessionId }] } },
  });
  expect(await captureError(referred.page.call("work"))).toMatch(/^UNAUTHENTICATED/);
  expect(await captureError(deleteAssignment(teacher, id))).toMatch(/^NOT_FOUND/);
});

test("a platform's assignment has no personal links, and its link doesn't create it again once it is deleted", async () => {
  const { admin, platform } = fixture;
  const launch = { user: "ada", course: "platform" };
  await openWritingPage(platform, launch);
  const [{ id }] = (await queryCourse(platform, admin, "platform", "assignments { id }")).assignments;
  expect(await captureError(createLink(admin, id, platform.getUserId("ada")))).toMatch(
    /^CONFLICT: Students open this assignment from/,
  );
  await deleteAssignment(admin, id);
  expect((await launchTool(platform, launch)).message).toBe("Your teacher has deleted this assignment.");
  expect((await launchTool(platform, { ...launch, user: "tess", as: "Instructor" })).token).toBeDefined();
  expect(await queryCourse(platform, admin, "platform", "assignments { id }")).toEqual({ assignments: [] });
});

test("a new link ends the earlier one, and a link decides on consent only for its course", async () => {
  const { teacher, userIds, id } = await setUpAssignment("links", 1);
  const first = await openWork(teacher, id, userIds[0]);
  await first.call("draft", { text: "Kept.", editor: "page", base: 0, revision: 1 });
  const second = openLink(teacher.url, await createLink(teacher, id, userIds[0]));
  expect(await captureError(first.call("work"))).toMatch(/^UNAUTHENTICATED/);
  expect(await second.call("consent", { given: true, noticeVersion: null })).toMatchObject({
    text: "Kept.",
    consent: "GIVEN",
  });
  expect(await fixture.admin.query('{ consent(userId: "links-0") { state } }')).toEqual({ consent: { state: "NONE" } });
  expect(await captureError(second.call("progress"))).toMatch(/^FORBIDDEN/);
});

test("a confirmation enrolls usable typing once, and leaves the other students writing", async () => {
  const { teacher, userIds, id } = await setUpAssignment("enroll", 3, { kind: "ENROLLMENT" });
  const [typist, tapper] = await Promise.all(userIds.slice(0, 2).map((userId) => openWork(teacher, id, userId)));
  const { text, content } = simulateEssay(1, 1, 1_100);
  await typist.record(content);
  await typist.call("draft", { text, editor: "page", base: 0, revision: 1 });
  await tapper.record(INPUT_PATHS.shortHolds.transform(simulateEssay(2, 1, 40).content));
  expect(await typist.call("progress")).toEqual({ fraction: 1, problem: null, isSubmitted: false });
  expect(await tapper.call("progress")).toMatchObject({ fraction: 0, problem: expect.stringContaining("on-screen") });

  const expectedOutcomes = ["ENROLLED", "TOO_LITTLE_USABLE", "NOTHING_RECORDED"];
  expect(await confirmEnrollment(teacher, id, userIds, false)).toEqual(expectedOutcomes);
  expect(await typist.call("work")).toMatchObject({ text, enrollment: { supervised: false } });
  for (const supervised of [true, false])
    expect(await confirmEnrollment(teacher, id, userIds, supervised)).toEqual(expectedOutcomes);
  expect(
    await listStudents(teacher, id, "state progress defect session { enrollment { supervised voucherName } }"),
  ).toEqual([
    {
      state: "HANDED_IN",
      progress: 1,
      defect: null,
      session: { enrollment: { supervised: true, voucherName: "Tess" } },
    },
    { state: "WRITING", progress: 0, defect: "TOUCH_KEYBOARD", session: { enrollment: null } },
    { state: "NOT_STARTED", progress: 0, defect: null, session: null },
  ]);

  await tapper.record(simulateEssay(2, 2, 200).content, "laptop");
  expect(await tapper.call("progress")).toMatchObject({ problem: null });
  expect(await confirmEnrollment(teacher, id, [userIds[1]])).toEqual(["ENROLLED"]);
});

test("enrolled sessions count as two days only if they began half a day apart", async () => {
  const { teacher, userIds, id } = await setUpAssignment("days", 1);
  const secondId = await createAssignment(teacher, { courseId: "days" });
  const sessionIds = [];
  for (const [day, assignmentId] of [id, secondId].entries()) {
    sessionIds.push((await handInEssay(teacher, assignmentId, userIds[0], { day })).sessionId);
    await teacher.enroll(sessionIds[day]);
  }
  const countDays = async () => (await teacher.getUser(userIds[0], "enrollment { dayCount }")).enrollment.dayCount;
  expect(await countDays()).toBe(1);
  await fixture.installation.runSql(
    `UPDATE "Session" SET "createdAt" = now() - interval '13 hours' WHERE "externalId" = $1`,
    [sessionIds[0]],
  );
  expect(await countDays()).toBe(2);
});

describe("appeals", () => {
  test("a reply needs a released finding, returns the work to the queue, and conflicts with a decision made without it", async () => {
    const { teacher, userIds, id } = await setUpAssignment("appeal", 2);
    const { page, sessionId } = await handInEssay(teacher, id, userIds[0]);
    const reply = (text, student = page) => student.call("reply", { sessionId, text });
    await decide(teacher, { sessionId, decision: "FOLLOW_UP", note: "Private.", message: "Unreleased." });
    expect(await captureError(reply("Why?"))).toMatch(/^CONFLICT: No finding/);
    await decide(teacher, {
      sessionId,
      decision: "FOLLOW_UP",
      note: "Private.",
      released: true,
      message: "Let's talk.",
    });
    expect(await captureError(reply("Hello.", await openWork(teacher, id, userIds[1])))).toMatch(/^NOT_FOUND/);
    await reply("I was ill.");
    expect((await reply("I was ill.")).messages.map(({ author, text }) => [author, text])).toEqual([
      ["Tess", "Let's talk."],
      [null, "I was ill."],
    ]);
    await waitForCurrentResult(teacher, sessionId);
    expect(await teacher.getSession(sessionId, "needsALook replies { text reviewNumber }")).toEqual({
      needsALook: true,
      replies: [{ text: "I was ill.", reviewNumber: 2 }],
    });
    const decision = { sessionId, decision: "NO_CONCERN", released: true };
    expect(await captureError(decide(teacher, { ...decision, expectedReplyCount: 0 }))).toMatch(
      /^CONFLICT: expectedReplyCount/,
    );
    await decide(teacher, { ...decision, expectedReplyCount: 1 });
    expect(await teacher.getSession(sessionId, "needsALook")).toEqual({ needsALook: false });
    const { exportUser } = await fixture.admin.query('{ exportUser(userId: "appeal-0") }');
    expect(exportUser.sessions[0].replies).toMatchObject([{ text: "I was ill." }]);
  });

  test("a withdrawal leaves no decision in force, hides the finding, and keeps the history", async () => {
    const { teacher, userIds, id } = await setUpAssignment("withdrawal", 1);
    const page = await openWork(teacher, id, userIds[0]);
    const paste = { time: 0, inputType: "insertFromPaste", position: 0, text: simulateEssay(1, 1).text };
    const sessionId = await page.record({ events: [], edits: [paste] });
    await page.submitText(paste.text);
    await waitForCurrentResult(teacher, sessionId);
    const withdrawal = { sessionId, decision: "WITHDRAWN", released: true };
    expect(await captureError(decide(teacher, withdrawal))).toMatch(/^CONFLICT: The session has no decision/);
    await decide(teacher, { sessionId, decision: "NO_CONCERN", released: true, message: "Fine." });
    await decide(teacher, withdrawal);
    expect(await teacher.getSession(sessionId, "needsALook review { decision } reviews { decision }")).toEqual({
      needsALook: true,
      review: null,
      reviews: [{ decision: "NO_CONCERN" }, { decision: "WITHDRAWN" }],
    });
    expect(await teacher.query("{ sessions(filter: { reviewed: true }) { totalCount } }")).toEqual({
      sessions: { totalCount: 0 },
    });
    expect((await page.call("work")).appeal).toEqual({ finding: null, messages: [] });
  });

  test("a student's data has no score, note or draft, and a course's link shows only that course", async () => {
    const { admin } = fixture;
    const { teacher, userIds, id } = await setUpAssignment("data", 1);
    const { sessionId, text } = await handInEssay(teacher, id, userIds[0]);
    await decide(teacher, { sessionId, decision: "REFERRED", note: "SECRET note", released: true });
    const draft = await openWork(teacher, await createAssignment(teacher, { courseId: "data" }), userIds[0]);
    await draft.call("draft", { text: "SECRET draft", editor: "page", base: 0, revision: 1 });
    await admin.ingest({ sessionId: "forum-post", userId: userIds[0], courseId: "forum", events: [] });
    await admin.close("forum-post", "A post.");
    const openData = async (client) => {
      const { link } = await client.query('mutation { link: createStudentLink(userId: "data-0") { url } }');
      return openLink(client.url, link.url);
    };
    const [coursePage, fullPage] = [await openData(teacher), await openData(admin)];
    const [courseData, fullData] = [await coursePage.call("data"), await fullPage.call("data")];
    expect(courseData.work.map((work) => work.text)).toEqual(expect.arrayContaining([text, null]));
    expect(JSON.stringify(courseData)).not.toContain("forum");
    expect(fullData.work).toContainEqual(expect.objectContaining({ id: "forum-post", text: "A post." }));
    expect(JSON.stringify(fullData)).not.toMatch(/SECRET|REFERRED|"score"|"time"/);
    expect(await captureError(fullPage.call("work"))).toMatch(/^FORBIDDEN/);
    await admin.query('mutation { eraseUser(userId: "data-0") { sessionsErased } }');
    expect(await captureError(fullPage.call("data"))).toMatch(/^UNAUTHENTICATED/);
  });
});
