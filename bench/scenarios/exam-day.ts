// Students send batches while reviewers run queries. Then all students submit.
import { setTimeout as sleep } from "node:timers/promises";
import { encodeBatch } from "../../src/store/codecs/batch/batch-codec.js";
import { buildIngestBody } from "../harness/api-client.js";
import { getCopyName } from "../harness/copy-users.js";
import type { Figure } from "../harness/figures.js";
import { readCpuMs, measureElapsedMs, runConcurrently, createRange, readResidentMiB } from "../harness/measure.js";
import { AUTHORSHIP_QUERY, CLOSE_MUTATION, QUEUE_QUERY, VERIFICATION_QUERY } from "../harness/queries.js";
import { COURSE_ID, type SeededServer } from "../harness/seeded-server.js";
import type { Sizes, BenchmarkContext } from "../harness/benchmark-context.js";
import { RequestTracker } from "./exam-day/request-tracker.js";
import { BATCH_INTERVAL_MS, type TypingScript, buildTypingScript } from "./exam-day/typing-scripts.js";

const DISTINCT_SCRIPT_COUNT = 50;
/** The pause between a reviewer's queries. */
const REVIEWER_THINK_TIME_MS = 5_000;
const REVIEW_QUERIES = { queue: QUEUE_QUERY, verification: VERIFICATION_QUERY, authorship: AUTHORSHIP_QUERY };
const DEVICE = { userAgent: "Simulated", platform: "Simulated", touch: false };
const RESULTS_TIMEOUT_MS = 120_000;

interface Student {
  address: { sessionId: string; userId: string; courseId: string };
  token: string;
  script: TypingScript;
  acknowledgedBatches: number[];
}

/** Every student has one enrolled essay. Each course is a copy of the server's original course. */
async function createStudents(server: SeededServer, { students: count, seconds }: Sizes["exam"]): Promise<Student[]> {
  const scripts = createRange(DISTINCT_SCRIPT_COUNT).map((seed) =>
    buildTypingScript(seed, (1_000 * seconds) / BATCH_INTERVAL_MS),
  );
  const courseSize = server.userIds.length;
  await server.multiplyUsers(count / courseSize);
  const students = createRange(count).map((studentIndex): Student => {
    const copy = Math.floor(studentIndex / courseSize);
    const userId = getCopyName(server.userIds[studentIndex % courseSize], copy);
    const address = { sessionId: `exam-${studentIndex}`, userId, courseId: getCopyName(COURSE_ID, copy) };
    return { address, token: "", script: scripts[studentIndex % scripts.length], acknowledgedBatches: [] };
  });
  await runConcurrently(
    4,
    students,
    async (student) => (student.token = await server.api.createRecorderToken(student.address)),
  );
  return students;
}

/** Like the recorder, keeps one batch in flight at a time. */
async function sendBatches(
  tracker: RequestTracker,
  { address, token, script, acknowledgedBatches }: Student,
  start: number,
): Promise<void> {
  for (const [batch, content] of script.batches.entries()) {
    const body = buildIngestBody(
      { ...address, streamId: "page", batch, device: batch === 0 ? DEVICE : undefined },
      content,
    );
    if (await tracker.sendRequest(body, start + batch * BATCH_INTERVAL_MS, token)) acknowledgedBatches.push(batch);
  }
}

async function simulateReviewer(
  trackedQueries: [RequestTracker, string][],
  students: Student[],
  firstIteration: number,
  end: number,
): Promise<void> {
  await sleep(Math.random() * REVIEWER_THINK_TIME_MS);
  for (let iteration = firstIteration; performance.now() < end; iteration++) {
    const activeStudents = students.filter(({ acknowledgedBatches }) => acknowledgedBatches.length > 0);
    const address = activeStudents[Math.floor(Math.random() * activeStudents.length)]?.address;
    const [tracker, query] = trackedQueries[iteration % trackedQueries.length];
    if (address)
      await tracker.sendRequest(
        JSON.stringify({ query, variables: { id: address.sessionId, courseId: address.courseId } }),
      );
    await sleep(REVIEWER_THINK_TIME_MS);
  }
}

/** Compares encoded bytes, which is valid because the encoding is lossless and deterministic. */
async function countLostBatches({ deployment }: SeededServer, students: Student[]): Promise<number> {
  const encodedBatches = new Map<string, string>();
  for (const content of new Set(students.flatMap(({ script }) => script.batches))) {
    encodedBatches.set(content, Buffer.from(encodeBatch(JSON.parse(content))).toString("hex"));
  }
  const rows = await deployment.querySql<{ id: string; batches: Record<number, string> }>(`
    SELECT s."externalId" AS id, json_object_agg(b.number, encode(b.content, 'hex')) AS batches
    FROM "Session" s JOIN "Stream" t ON t."sessionId" = s.id JOIN "Batch" b ON b."streamId" = t.id
    WHERE s."externalId" LIKE 'exam-%' GROUP BY 1`);
  const stored = new Map(rows.map(({ id, batches }) => [id, batches]));
  return students.flatMap(({ address, script, acknowledgedBatches }) =>
    acknowledgedBatches.filter(
      (batch) => stored.get(address.sessionId)?.[batch] !== encodedBatches.get(script.batches[batch]),
    ),
  ).length;
}

async function countSessionsWithoutResult({ deployment }: SeededServer): Promise<number> {
  const [{ count }] = await deployment.querySql<{ count: number }>(`SELECT count(*)::int FROM "Session" s
    WHERE "externalId" LIKE 'exam-%' AND NOT EXISTS (SELECT FROM "Result" WHERE "sessionId" = s.id)`);
  return count;
}

async function* measureResultDelay(server: SeededServer): AsyncGenerator<Figure> {
  const deadline = performance.now() + RESULTS_TIMEOUT_MS;
  const ms = await measureElapsedMs(async () => {
    while (performance.now() < deadline && (await countSessionsWithoutResult(server)) > 0) await sleep(1_000);
  });
  yield { work: "Exam day, wait for results after the last hand-in", value: ms / 1_000, unit: "s" };
  yield {
    work: "Exam day, results still missing then",
    value: await countSessionsWithoutResult(server),
    unit: "sessions",
  };
}

export async function* measureExamDay(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { exam, smallSite } = context.sizes;
  await context.remove();
  const server = await context.getSeededServer(smallSite);
  const students = await createStudents(server, exam);
  await server.stopDeferringAnalyses();
  const { api, pid } = server.process;
  const batches = new RequestTracker(api, "batch");
  const submissions = new RequestTracker(api, "hand-in");
  const reviews = Object.entries(REVIEW_QUERIES).map(([name, query]): [RequestTracker, string] => [
    new RequestTracker(api, name),
    query,
  ]);

  const [start, cpuAtStart] = [performance.now(), readCpuMs(pid)];
  const end = start + 1_000 * exam.seconds;
  const cpuAtEnd = sleep(1_000 * exam.seconds).then(() => readCpuMs(pid));
  const studentTasks = students.map(async (student, studentIndex) => {
    const fraction = studentIndex / students.length;
    await sendBatches(batches, student, start + fraction * BATCH_INTERVAL_MS);
    const variables = { id: student.address.sessionId, text: student.script.finalText };
    await submissions.sendRequest(
      JSON.stringify({ query: CLOSE_MUTATION, variables }),
      end + fraction * 1_000 * exam.closingSeconds,
    );
  });
  await Promise.all([
    ...studentTasks,
    ...createRange(exam.reviewers).map((reviewer) => simulateReviewer(reviews, students, reviewer, end)),
  ]);

  const trackers = [batches, submissions, ...reviews.map(([tracker]) => tracker)];
  const sumCounter = (count: "failureCount" | "retryCount"): number =>
    trackers.reduce((sum, tracker) => sum + tracker[count], 0);
  const zeroTarget = { atMost: 0 };
  yield* trackers.flatMap((tracker) => tracker.toFigures());
  yield { work: "Exam day, failed", value: sumCounter("failureCount"), unit: "requests", target: zeroTarget };
  yield { work: "Exam day, TRY_LATER and retried", value: sumCounter("retryCount"), unit: "requests" };
  yield {
    work: "Exam day, server's CPU while all type",
    value: ((await cpuAtEnd) - cpuAtStart) / (end - start),
    unit: "cores",
  };
  yield { work: "Exam day, server's peak memory", value: readResidentMiB(pid).peak, unit: "MiB" };
  yield* measureResultDelay(server);
  yield {
    work: "Exam day, acknowledged but not stored",
    value: await countLostBatches(server, students),
    unit: "batches",
    target: zeroTarget,
  };
}
