import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { computeMedian } from "../../src/engine/math/statistics.js";
import type { Figure } from "../harness/figures.js";
import { measureElapsedMs, createRange } from "../harness/measure.js";
import { ENROLL_MUTATION } from "../harness/queries.js";
import type { KeystrokeSource } from "../harness/real-typing.js";
import type { SeededServer } from "../harness/seeded-server.js";
import type { BenchmarkContext } from "../harness/benchmark-context.js";

const UNENROLL_MUTATION = "mutation($id:ID!){unenrollSession(sessionId:$id){id}}";
const SHORT_HISTORY_SESSION_COUNT = 20;
/** A forum post and a short essay. */
const SESSION_KEYSTROKE_COUNTS = [500, 2_000];
const TIMED_ENROLLMENT_COUNT = 5;

async function importHistory(
  server: SeededServer,
  keystrokeSource: KeystrokeSource,
  sessionCountByUser: Record<string, number>,
  keystrokeCount: number,
): Promise<void> {
  const lines = ["user,session,code,press,release"];
  for (const [user, sessionCount] of Object.entries(sessionCountByUser)) {
    for (const session of createRange(sessionCount)) {
      const keystrokes = await keystrokeSource.takeKeystrokes(keystrokeCount);
      lines.push(...keystrokes.map(({ code, press, release }) => [user, session, code, press, release].join()));
    }
  }
  const tablePath = join(server.deployment.directory, "histories.csv");
  writeFileSync(tablePath, lines.join("\n"));
  await server.deployment.runCommand("import", tablePath, "--enroll");
}

/** Unenrolls the session afterwards, so that the user's session count stays constant. */
async function measureOneEnrollmentMs(server: SeededServer, user: string, keystrokeCount: number): Promise<number> {
  const { id } = await server.ingestProbe(user, keystrokeCount);
  const ms = await measureElapsedMs(() => server.api.query(ENROLL_MUTATION, { id }));
  await server.api.query(UNENROLL_MUTATION, { id });
  return ms;
}

export async function* measureEnrollment(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, longHistory } = context.sizes;
  const server = await context.getSeededServer(smallSite);
  for (const keystrokeCount of SESSION_KEYSTROKE_COUNTS) {
    const [shortHistoryUser, longHistoryUser] = [`short-history-${keystrokeCount}`, `long-history-${keystrokeCount}`];
    await importHistory(
      server,
      context.keystrokeSource,
      { [shortHistoryUser]: SHORT_HISTORY_SESSION_COUNT, [longHistoryUser]: longHistory },
      keystrokeCount,
    );
    const shortHistoryMs: number[] = [];
    const longHistoryMs: number[] = [];
    while (longHistoryMs.length < TIMED_ENROLLMENT_COUNT) {
      shortHistoryMs.push(await measureOneEnrollmentMs(server, shortHistoryUser, keystrokeCount));
      longHistoryMs.push(await measureOneEnrollmentMs(server, longHistoryUser, keystrokeCount));
    }
    yield {
      work: `Enroll after ${longHistory} sessions of ${keystrokeCount} keystrokes`,
      value: computeMedian(longHistoryMs),
      unit: "ms",
      baseline: { name: `after ${SHORT_HISTORY_SESSION_COUNT}`, value: computeMedian(shortHistoryMs) },
      target: { atMost: 2 },
    };
  }
}
