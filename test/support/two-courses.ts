// The data for the tests of confinement: the course `inside`, and people and typing outside it. Everything outside that
// the course must not learn contains CANARY, in any case.
import { launchAsInstructor, openWritingPage } from "./lti-launch.js";
import { ingestEssay, simulateEssay, simulateUniformTyping } from "./simulated-class.js";
import { signInNewStaffMember } from "./staff.js";
import { waitForCurrentResult } from "./wait.js";

export const CANARY = "canary";
/** Everything of the student `otto`, who is in the course but not in the tutor's group, contains this. */
export const GROUP_CANARY = "goldfinch";
const GHOSTWRITER_SEED = 40;

async function submitRecordedWork({ admin, platform }, course, user, text) {
  const page = await openWritingPage(platform, { user, course });
  const { recording } = await page.call("work");
  await admin.ingest({ ...recording, courseId: platform.getCourseId(course), events: simulateUniformTyping(text) });
  await page.submitText(text);
  const query = "query ($id: ID!) { course(id: $id) { assignments { id } } }";
  const { assignments } = (await admin.query(query, { id: platform.getCourseId(course) })).course;
  return { submissionId: recording.sessionId, assignmentId: assignments[0].id };
}

function reviewSession(client, sessionId, note) {
  const query = "mutation ($input: ReviewInput!) { reviewSession(input: $input) { id } }";
  return client.query(query, { input: { sessionId, decision: "FOLLOW_UP", note, released: true } });
}

async function issueChallenge(client, userId) {
  const query = "mutation ($userId: ID!) { issueChallenge(userId: $userId) { id } }";
  return (await client.query(query, { userId })).issueChallenge.id;
}

export function syncRoster(client, courseId, members) {
  return client.query("mutation ($input: RosterInput!) { syncRoster(input: $input) { id } }", {
    input: { courseId, members },
  });
}

/** An enrollment activity, which has personal links, and an assignment for the test to delete. */
async function createLinkedAssignments(admin, courseId, title) {
  const query = "mutation ($input: AssignmentInput!) { createAssignment(input: $input) { id } }";
  const input = { courseId, title, kind: "ENROLLMENT" };
  const [activity, disposable] = [await admin.query(query, { input }), await admin.query(query, { input })];
  return { activityId: activity.createAssignment.id, disposableId: disposable.createAssignment.id };
}

/** `ada` is in both courses. `olga`, `gus` and a bystander are only in the other. */
async function createOutside(fixture) {
  const { admin, platform } = fixture;
  const courseId = platform.getCourseId(CANARY);
  const userIds = ["olga", "gus", `${CANARY}-bystander`];
  await syncRoster(
    admin,
    courseId,
    userIds.map((userId) => ({ userId, name: `${CANARY} name` })),
  );
  for (const [index, userId] of userIds.entries()) {
    await ingestEssay(admin, { sessionId: `${CANARY}-${userId}`, userId, courseId, typist: 20 + index, day: 1 });
    await admin.enroll(`${CANARY}-${userId}`);
  }
  const events = simulateUniformTyping(`${CANARY} `);
  await admin.ingest({ sessionId: `${CANARY}-ada`, userId: "ada", courseId, events });
  await admin.enroll(`${CANARY}-ada`);
  await admin.ingest({ sessionId: `${CANARY}-open`, userId: "ada", events });
  await reviewSession(admin, `${CANARY}-olga`, `${CANARY} note`);
  await admin.query('mutation { recordConsent(input: { userId: "olga", given: true, noticeVersion: 1 }) { state } }');
  return {
    courseId,
    userIds,
    sessionIds: [`${CANARY}-olga`, `${CANARY}-ada`, `${CANARY}-open`],
    challengeId: await issueChallenge(admin, "olga"),
    ...(await createLinkedAssignments(admin, courseId, `${CANARY} title`)),
    ...(await submitRecordedWork(fixture, CANARY, `${CANARY}-writer`, `${CANARY} essay`)),
  };
}

/** Has an instance of every type that a course's key can read. A new type needs its data here. */
async function createInside(fixture) {
  const { admin, platform } = fixture;
  const courseId = platform.getCourseId("inside");
  for (const userId of ["ada", "ben", "cleo"]) {
    await ingestEssay(admin, { sessionId: `${userId}-enrolled`, userId, courseId, day: 1 });
    await admin.enroll(`${userId}-enrolled`);
    const essay = {
      sessionId: `${userId}-essay`,
      userId,
      courseId,
      typist: GHOSTWRITER_SEED,
      day: userId.charCodeAt(0),
    };
    await admin.close(essay.sessionId, await ingestEssay(admin, essay));
  }
  await reviewSession(admin, "ada-essay", "A note.");
  await admin.query('mutation { replyToFinding(sessionId: "ada-essay", text: "A reply.") }');
  const otto = await submitRecordedWork(fixture, "inside", GROUP_CANARY, `${GROUP_CANARY} essay`);
  await admin.ingest({
    sessionId: `${GROUP_CANARY}-otto`,
    userId: "otto",
    courseId,
    events: simulateUniformTyping(`${GROUP_CANARY} `),
  });
  await admin.enroll(`${GROUP_CANARY}-otto`);
  await syncRoster(admin, courseId, [
    ...["ada", "ben", platform.getUserId("writer")].map((userId) => ({ userId, groups: ["mine"] })),
    { userId: "otto", name: `${GROUP_CANARY} name`, groups: ["theirs"] },
  ]);
  // A gap in the batches, a device, typing that is set aside, and a word that shares a prefix with CANARY.
  const address = { sessionId: "ada-irregular", userId: "ada", courseId };
  await admin.ingest({ ...address, ...simulateEssay("ada", 3, 300).content });
  await admin.ingest({
    ...address,
    streamId: "phone",
    batch: 1,
    device: { touch: true },
    events: simulateUniformTyping(" canal ".repeat(12)),
  });
  await admin.enroll("ada-irregular");
  return {
    courseId,
    challengeId: await issueChallenge(admin, "ada"),
    otherGroupSubmissionId: otto.submissionId,
    reopenableId: (await submitRecordedWork(fixture, "inside", "rewriter", "A draft.")).submissionId,
    ...(await createLinkedAssignments(admin, courseId, "A title")),
    ...(await submitRecordedWork(fixture, "inside", "writer", "An essay.")),
  };
}

/** `fixture` is from `usePlatform`. `key` and `teacher` are confined to the course inside, and `tutor` to a group of it. */
export async function createTwoCourses(fixture) {
  const { admin, platform } = fixture;
  await admin.query(
    'mutation { publishNotice(input: { text: "We time keys.", lawfulBasis: PUBLIC_TASK }) { version } }',
  );
  const teacher = await launchAsInstructor(platform, { course: "inside" });
  const outside = await createOutside(fixture);
  const inside = await createInside(fixture);
  const scopes = ["RECORD", "INGEST", "ENROLL", "VERIFY", "IDENTIFY", "READ_TEXT", "REVIEW"];
  const key = await admin.withKey({ scopes, courseId: inside.courseId });
  // The same typing, recorded by the course's key for a user from outside and for a new one.
  for (const userId of ["gus", "ned"]) {
    const text = await ingestEssay(key, {
      sessionId: `${userId}-essay`,
      userId,
      courseId: inside.courseId,
      typist: 21,
      day: 2,
      characters: 400,
    });
    await key.close(`${userId}-essay`, text);
  }
  const { sessions } = await admin.query("{ sessions(filter: { closed: true }) { nodes { id } } }");
  for (const { id } of sessions.nodes) await waitForCurrentResult(admin, id);
  const role = { kind: "TEACHER", courseId: inside.courseId, groups: ["mine"] };
  return { inside, outside, key, teacher, tutor: await signInNewStaffMember(admin, "tutor", role) };
}
