import assert from "node:assert";
import type { Figure } from "../harness/figures.js";
import { measureElapsedMs } from "../harness/measure.js";
import { CLOSE_MUTATION, VERIFICATION_QUERY } from "../harness/queries.js";
import { COURSE_ID } from "../harness/seeded-server.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext } from "../harness/benchmark-context.js";

const MISMATCH_COUNT_QUERY =
  "query($courseId:ID){sessions(filter:{courseId:$courseId,verdicts:[MISMATCH]}){totalCount}}";
const UNKNOWN_TYPISTS_QUERY = "query($courseId:ID!){unknownTypists(courseId:$courseId){sessions{id}}}";
const USERS_PER_SUBMISSION = 5;

/** One user in USERS_PER_SUBMISSION submits a session typed by an impostor who is not enrolled. */
export async function* measureReports(context: BenchmarkContext): AsyncGenerator<Figure> {
  for (const userCount of [context.sizes.smallSite, context.sizes.largeSite]) {
    const server = await context.getSeededServer(userCount);
    const { api } = server;
    const submissions = await server.ingestProbes(userCount / USERS_PER_SUBMISSION, PROBE_KEYSTROKE_COUNT, COURSE_ID);
    for (const { id } of submissions) await api.query(CLOSE_MUTATION, { id });
    await server.analyzeNewestSessions(submissions.length);

    const { sessions } = await api.query<{ sessions: { totalCount: number } }>(MISMATCH_COUNT_QUERY, {
      courseId: COURSE_ID,
    });
    assert(sessions.totalCount > 0);
    const baseline = await api.measureEmptyQuery();
    const queryReport = (): Promise<unknown> => api.query(UNKNOWN_TYPISTS_QUERY, { courseId: COURSE_ID });
    yield {
      work: `Unknown typists behind ${sessions.totalCount} mismatches, ${userCount} users`,
      value: await measureElapsedMs(queryReport),
      unit: "ms",
      baseline,
    };

    const measureVerificationMs = (): Promise<number> =>
      measureElapsedMs(() => api.query(VERIFICATION_QUERY, { id: submissions[0].id }));
    const idleBaseline = { name: "alone", value: await measureVerificationMs() };
    const latenciesMs: number[] = [];
    let isBusy = true;
    const pendingReport = queryReport().finally(() => (isBusy = false));
    while (isBusy) latenciesMs.push(await measureVerificationMs());
    await pendingReport;
    yield {
      work: "The slowest verification meanwhile",
      value: Math.max(...latenciesMs),
      unit: "ms",
      baseline: idleBaseline,
    };
  }
}
