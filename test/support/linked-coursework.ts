// Assignments that students open by personal links. All typing here is simulated.
import { Client } from "./client.js";
import { createStudentApi } from "./lti-launch.js";
import { simulateEssay } from "./simulated-class.js";
import { syncRoster } from "./two-courses.js";

/** Creates a course whose members are named after their IDs. */
export function createCourse(admin, courseId, userIds) {
  return syncRoster(
    admin,
    courseId,
    userIds.map((userId) => ({ userId, name: userId.toUpperCase() })),
  );
}

export async function createAssignment(client, input) {
  const query = "mutation ($input: AssignmentInput!) { createAssignment(input: $input) { id } }";
  return (await client.query(query, { input: { title: "An essay", ...input } })).createAssignment.id;
}

export async function createLink(client, assignmentId, userId) {
  const query =
    "mutation ($id: ID!, $userIds: [ID!]!) { links: createAssignmentLinks(assignmentId: $id, userIds: $userIds) { url } }";
  return (await client.query(query, { id: assignmentId, userIds: [userId] })).links[0].url;
}

/** `record` agrees to be recorded, and sends a batch as the recorder would. */
export function openLink(serverUrl, url) {
  const api = createStudentApi(serverUrl, url.split("#")[1]);
  const record = async (content, streamId = "page") => {
    const { notice } = await api.call("work");
    const { recording } = await api.call("consent", { given: true, noticeVersion: notice.version });
    await new Client(serverUrl, (await api.call("recorder-token")).token).ingest({
      ...recording,
      streamId,
      ...content,
    });
    return recording.sessionId;
  };
  return { ...api, record };
}

export async function openWork(client, assignmentId, userId) {
  return openLink(client.url, await createLink(client, assignmentId, userId));
}

/** Types an essay and hands it in. */
export async function handInEssay(client, assignmentId, userId, { typist = 1, day = 1, characters = 300 } = {}) {
  const page = await openWork(client, assignmentId, userId);
  const { text, content } = simulateEssay(typist, day, characters);
  const sessionId = await page.record(content);
  await page.submitText(text);
  return { page, text, sessionId };
}

export async function listStudents(client, id, fields) {
  return (await client.query(`query ($id: ID!) { assignment(id: $id) { students { nodes { ${fields} } } } }`, { id }))
    .assignment.students.nodes;
}

export function decide(client, input) {
  return client.query("mutation ($input: ReviewInput!) { reviewSession(input: $input) { id } }", { input });
}
