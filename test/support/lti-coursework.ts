// `course` is the mock platform's ID for a course, not Keywitness's.
import { openWritingPage } from "./lti-launch.js";

export async function queryCourse(platform, client, course, fields) {
  const query = `query ($id: ID!) { course(id: $id) { ${fields} } }`;
  return (await client.query(query, { id: platform.getCourseId(course) })).course;
}

export async function querySubmissions(platform, client, course, fields) {
  const courseFields = `assignments { submissions { nodes { ${fields} } } }`;
  const { assignments } = await queryCourse(platform, client, course, courseFields);
  return assignments.flatMap(({ submissions }) => submissions.nodes);
}

/** Launches as a student and submits `text`. Resolves to the submission's ID. */
export async function submitWork(platform, launch, text = "My essay.") {
  const page = await openWritingPage(platform, launch);
  return (await page.submitText(text)).recording.sessionId;
}

export function markSubmission(client, id, mark, comment = "") {
  const query = `mutation ($id: ID!, $mark: Float!, $comment: String!) {
    markSubmission(id: $id, mark: $mark, comment: $comment) { mark gradebook } }`;
  return client.query(query, { id, mark, comment });
}
