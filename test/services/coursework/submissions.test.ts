import { eraseCoursework, exportCoursework } from "../../../src/services/privacy/coursework-data.js";
import { connectToDatabase } from "../../../src/store/database/connection.js";
import { captureError } from "../../support/client.js";
import { markSubmission, queryCourse, querySubmissions, submitWork } from "../../support/lti-coursework.js";
import { launchAsInstructor, openWritingPage, usePlatform } from "../../support/lti-launch.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";
import { countStatements } from "../../support/statements.js";

const fixture = usePlatform();

test("an instructor sees and marks their own course and no other", async () => {
  const [ownId, foreignId] = [
    await submitWork(fixture.platform, { user: "ada", course: "a" }),
    await submitWork(fixture.platform, { user: "ada", course: "b" }),
  ];
  const teacher = await launchAsInstructor(fixture.platform, { course: "a" });
  expect(await teacher.query("{ courses { nodes { name } } }")).toEqual({ courses: { nodes: [{ name: "Course a" }] } });
  expect(await querySubmissions(fixture.platform, teacher, "a", "id userName text session { id }")).toEqual([
    { id: ownId, userName: "Ada Example", text: "My essay.", session: null },
  ]);
  expect(await queryCourse(fixture.platform, teacher, "b", "id")).toBeNull();
  expect(await captureError(markSubmission(teacher, foreignId, 1))).toMatch(/^NOT_FOUND: There is no submission/);
  expect(await captureError(teacher.query("{ ltiPlatforms { name } }"))).toMatch(/^FORBIDDEN/);
  expect(await captureError(markSubmission(teacher, ownId, 101))).toBe(
    "BAD_USER_INPUT: The mark is 101; it must be from 0 to 100.",
  );
  expect(
    await fixture.installation.runSql(`SELECT action, "actorName" FROM "AuditEntry" WHERE "sessionId" = $1`, [ownId]),
  ).toEqual([{ action: "VIEWED_TEXT", actorName: "Tess Example" }]);
});

test("an assignment or a submission is found by its ID only within the instructor's course", async () => {
  const id = await submitWork(fixture.platform, { user: "ada", course: "by-id" });
  const [assignment] = (await queryCourse(fixture.platform, fixture.admin, "by-id", "assignments { id }")).assignments;
  const query = `{ assignment(id: "${assignment.id}") { id } submission(id: "${id}") { id } }`;
  const queryAsInstructor = async (course) => (await launchAsInstructor(fixture.platform, { course })).query(query);
  expect(await queryAsInstructor("by-id")).toEqual({ assignment, submission: { id } });
  expect(await queryAsInstructor("elsewhere")).toEqual({ assignment: null, submission: null });
});

test("submissions are paginated, require READ_TEXT, and respect a key's confinement to a user", async () => {
  for (const user of ["p1", "p2", "p3"]) await submitWork(fixture.platform, { user, course: "paged" });
  const loadPage = async (client, args) => {
    const fields = `assignments { submissions(${args}) { totalCount nodes { userName } pageInfo { endCursor } } }`;
    const { totalCount, nodes, pageInfo } = (await queryCourse(fixture.platform, client, "paged", fields))
      .assignments[0].submissions;
    return [totalCount, nodes.map(({ userName }) => userName.slice(0, 2)).join(), pageInfo.endCursor];
  };
  const [total, names, cursor] = await loadPage(fixture.admin, "first: 2");
  expect([total, names]).toEqual([3, "P1,P2"]);
  expect((await loadPage(fixture.admin, `after: "${cursor}"`)).slice(0, 2)).toEqual([3, "P3"]);
  const confined = await fixture.admin.withKey({ scopes: ["READ_TEXT"], userId: fixture.platform.getUserId("p2") });
  expect((await loadPage(confined, "first: 9")).slice(0, 2)).toEqual([1, "P2"]);
  expect(await captureError(loadPage(await fixture.admin.withKey({ scopes: ["REVIEW"] }), "first: 9"))).toMatch(
    /^FORBIDDEN/,
  );
});

test("more courses, assignments and submissions cost no more SQL statements", async () => {
  const query = `{ courses { nodes { assignments { submissions {
    totalCount nodes { text maximumMark session { submission { id } } } } } } } }`;
  const addRecordedWork = async (name) => {
    const sessionId = await submitWork(fixture.platform, { user: name, course: name });
    const ids = { sessionId, userId: fixture.platform.getUserId(name), courseId: fixture.platform.getCourseId(name) };
    await fixture.admin.ingest({ ...ids, events: simulateUniformTyping("a") });
  };
  await addRecordedWork("n0");
  const { before, after } = await countStatements(fixture.installation, query, async () => {
    for (const name of ["n1", "n2", "n3", "n4"]) await addRecordedWork(name);
  });
  expect(after).toBe(before);
  expect(before).toBeGreaterThan(5);
});

test("work stays readable and markable once its typing is erased", async () => {
  const sessionId = await submitWork(fixture.platform, { user: "jo", course: "erased" });
  const userId = fixture.platform.getUserId("jo");
  await fixture.admin.ingest({
    sessionId,
    userId,
    courseId: fixture.platform.getCourseId("erased"),
    events: simulateUniformTyping("a"),
  });
  const teacher = await launchAsInstructor(fixture.platform, { course: "erased" });
  expect(await querySubmissions(fixture.platform, teacher, "erased", "session { id }")).toEqual([
    { session: { id: sessionId } },
  ]);
  await fixture.installation.runSql(`DELETE FROM "User" WHERE "externalId" = $1`, [userId]);
  await markSubmission(teacher, sessionId, 80);
  expect(await querySubmissions(fixture.platform, teacher, "erased", "userName text mark session { id }")).toEqual([
    { userName: "Jo Example", text: "My essay.", mark: 80, session: null },
  ]);
});

test("coursework is exported, and erased by user or by course within one institution", async () => {
  for (const [user, course] of [
    ["kim", "x"],
    ["kim", "y"],
    ["lee", "x"],
    ["lee", "y"],
  ])
    await submitWork(fixture.platform, { user, course }, user);
  const draft = await openWritingPage(fixture.platform, { user: "kim", course: "z" });
  const [kim, lee] = ["kim", "lee"].map((user) => fixture.platform.getUserId(user));
  const { db, close } = connectToDatabase(fixture.installation.connectionUrl);
  try {
    const [{ id }] = await fixture.installation.runSql(`SELECT id FROM "Institution"`);
    const exported = await exportCoursework(db, id, kim);
    expect(JSON.parse(JSON.stringify(exported))).toEqual(exported);
    expect(exported).toMatchObject([{ text: "kim" }, { text: "kim" }, { text: "", submittedAt: null }]);
    expect([await exportCoursework(db, id + 1, kim), await eraseCoursework(db, id + 1, { userId: kim })]).toEqual([
      [],
      0,
    ]);
    expect(await eraseCoursework(db, id, { userId: kim })).toBe(3);
    expect(await captureError(draft.call("work"))).toMatch(/^UNAUTHENTICATED/);
    expect(await eraseCoursework(db, id, { courseId: fixture.platform.getCourseId("x") })).toBe(1);
    expect(await exportCoursework(db, id, lee)).toMatchObject([{ courseId: fixture.platform.getCourseId("y") }]);
    expect(await queryCourse(fixture.platform, fixture.admin, "x", "assignments { id }")).toEqual({ assignments: [] });
  } finally {
    await close();
  }
});
