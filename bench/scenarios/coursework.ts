// A seminar and a lecture course enroll and hand in an assignment, by personal links. Rich text is simulated.
import assert from "node:assert";
import { simulatedProse } from "../../src/engine/simulation/index.js";
import type { StudentWork } from "../../src/protocols/student-pages.js";
import { type ApiClient, buildIngestBody } from "../harness/api-client.js";
import { type BenchmarkContext, PROBE_KEYSTROKE_COUNT, SCALE_FACTOR } from "../harness/benchmark-context.js";
import type { Figure } from "../harness/figures.js";
import { createRange, measureElapsedMs, measureMedianMs } from "../harness/measure.js";
import { type KeystrokeSource, toKeyEvents } from "../harness/real-typing.js";
import { callStudentApi } from "../harness/student-api.js";

const ROSTER_MUTATION = "mutation($input:RosterInput!){syncRoster(input:$input){id}}";
const CREATE_MUTATION = "mutation($input:AssignmentInput!){created:createAssignment(input:$input){id}}";
const LINKS_MUTATION =
  "mutation($id:ID!,$userIds:[ID!]!){links:createAssignmentLinks(assignmentId:$id,userIds:$userIds){url}}";
const CONFIRM_MUTATION =
  "mutation($id:ID!,$userIds:[ID!]!){outcomes:confirmEnrollment(assignmentId:$id,userIds:$userIds){outcome}}";
const STUDENTS_QUERY = `query($id:ID!){assignment(id:$id){students(first:1000){nodes{userId userName state late progress defect
  recordingDeclined submission{id mark submittedAt} session{id needsALook enrollment{supervised} result{verification{finding{label}}}}
  user{enrollment{dayCount}}}}}}`;
const ENROLLED_KEYSTROKE_COUNT = 1_000;
const PARAGRAPH_LENGTH = 500;
const TIMED_QUERY_COUNT = 5;

type Timing = [work: string, ms: number];

interface Course {
  api: ApiClient;
  courseId: string;
  userIds: string[];
}

/** Returns the assignment's ID, and each student's secret. */
async function createLinkedAssignment(
  { api, courseId, userIds }: Course,
  kind: string,
): Promise<{ id: string; secrets: string[] }> {
  const input = { courseId, kind, title: kind };
  const { id } = (await api.query<{ created: { id: string } }>(CREATE_MUTATION, { input })).created;
  const { links } = await api.query<{ links: { url: string }[] }>(LINKS_MUTATION, { id, userIds });
  return { id, secrets: links.map(({ url }) => url.split("#")[1]) };
}

async function* measureEnrollmentActivity(course: Course, keystrokeSource: KeystrokeSource): AsyncGenerator<Timing> {
  const { api, userIds } = course;
  const { id, secrets } = await createLinkedAssignment(course, "ENROLLMENT");
  for (const secret of secrets) {
    const { notice } = await callStudentApi<StudentWork>(api.url, secret, "work");
    const decision = { given: true, noticeVersion: notice.version };
    const { recording } = await callStudentApi<StudentWork>(api.url, secret, "consent", decision);
    const events = toKeyEvents(await keystrokeSource.takeKeystrokes(ENROLLED_KEYSTROKE_COUNT));
    await api.postBody(buildIngestBody({ ...recording, batch: 0 }, JSON.stringify({ events })));
  }
  yield [
    "A student's progress",
    await measureMedianMs(secrets, (secret) => callStudentApi(api.url, secret, "progress")),
  ];
  yield [
    "The live roster",
    await measureMedianMs(createRange(TIMED_QUERY_COUNT), () => api.query(STUDENTS_QUERY, { id })),
  ];
  const confirmMs = await measureElapsedMs(async () => {
    const { outcomes } = await api.query<{ outcomes: { outcome: string }[] }>(CONFIRM_MUTATION, { id, userIds });
    assert(outcomes.filter(({ outcome }) => outcome === "ENROLLED").length > userIds.length / 2);
  });
  yield ["Confirming everybody", confirmMs];
}

async function* measureAssignment(course: Course, characterCount: number): AsyncGenerator<Timing> {
  const { api } = course;
  const { id, secrets } = await createLinkedAssignment(course, "WRITING");
  const html = `<p>${simulatedProse(1, PARAGRAPH_LENGTH)} <em>and so on</em></p>`.repeat(
    characterCount / PARAGRAPH_LENGTH,
  );
  for (const [base, operation] of ["draft", "submission"].entries()) {
    const save = { html, editor: "bench", base, revision: base + 1 };
    const saveMs = await measureMedianMs(secrets, (secret) => callStudentApi(api.url, secret, operation, save));
    yield [`A rich ${operation} of ${characterCount} characters`, saveMs];
  }
  yield [
    "An assignment's table",
    await measureMedianMs(createRange(TIMED_QUERY_COUNT), () => api.query(STUDENTS_QUERY, { id })),
  ];
  yield [
    "What is held on a student",
    await measureMedianMs(secrets, (secret) => callStudentApi(api.url, secret, "data")),
  ];
}

export async function* measureCoursework(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { api, stop } = await (await context.createDeployment()).startServer();
  try {
    const baseline = await api.measureEmptyQuery();
    for (const scale of [1, SCALE_FACTOR]) {
      const courseId = `course-${scale}`;
      const userIds = createRange(scale * context.sizes.requests).map((index) => `${courseId}-${index}`);
      await api.query(ROSTER_MUTATION, { input: { courseId, members: userIds.map((userId) => ({ userId })) } });
      const course = { api, courseId, userIds };
      const phases = [
        measureAssignment(course, scale * scale * PROBE_KEYSTROKE_COUNT),
        measureEnrollmentActivity(course, context.keystrokeSource),
      ];
      for (const phase of phases) {
        for await (const [work, value] of phase)
          yield { work: `${work}, ${userIds.length} students`, value, unit: "ms", baseline };
      }
    }
  } finally {
    await stop();
  }
}
