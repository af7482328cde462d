// How long the removal of an erased user from the database's files takes, and how long it delays a batch.
import { setTimeout as sleep } from "node:timers/promises";
import type { BenchmarkContext } from "../harness/benchmark-context.js";
import type { Figure } from "../harness/figures.js";
import { waitUntil } from "../harness/measure.js";
import type { SeededServer } from "../harness/seeded-server.js";
import { type BatchSender, buildKeyEventBatches, openRecording } from "../harness/simulated-typing.js";

const BATCH_INTERVAL_MS = 20;

/** Sends one batch at a time, so the slowest has waited for the longest pause. */
async function measureMaxLatencyDuring(sendBatch: BatchSender, work: Promise<unknown>): Promise<number> {
  let maxLatencyMs = 0;
  let isFinished = false;
  const finished = work.finally(() => (isFinished = true));
  while (!isFinished) {
    const start = performance.now();
    await sendBatch();
    maxLatencyMs = Math.max(maxLatencyMs, performance.now() - start);
    await sleep(BATCH_INTERVAL_MS);
  }
  await finished;
  return maxLatencyMs;
}

async function eraseAndWaitForScrub({ api, deployment, userIds }: SeededServer): Promise<void> {
  await api.query("mutation ($id: ID!) { eraseUser(userId: $id) { sessionsErased } }", { id: userIds.pop() });
  await waitUntil("the scrub", async () => (await deployment.querySql('SELECT FROM "ScrubRequest"')).length === 0);
}

export async function* measureScrub(context: BenchmarkContext): AsyncGenerator<Figure> {
  const server = await context.getSeededServer(context.sizes.largeSite);

  // The hourly maintenance would have done this for data that arrived over a term.
  await server.deployment.querySql("VACUUM");
  await server.deployment.querySql("CHECKPOINT");
  const [{ size }] = await server.deployment.querySql<{ size: string }>(
    "SELECT pg_size_pretty(pg_database_size(current_database())) AS size",
  );
  const sendBatch = await openRecording(server.api, "scrub-typist", buildKeyEventBatches(1));
  await sendBatch();
  const idleMs = await measureMaxLatencyDuring(sendBatch, sleep(1_000 * context.sizes.loadSeconds));
  const start = performance.now();
  const value = await measureMaxLatencyDuring(sendBatch, eraseAndWaitForScrub(server));
  yield { work: `From an erasure to the end of its scrub, ${size}`, value: performance.now() - start, unit: "ms" };
  yield { work: "The slowest batch during it", value, unit: "ms", baseline: { name: "idle", value: idleMs } };
}
