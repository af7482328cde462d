// How much one caller's heavy queries delay a small verification, and ingest. They all use the same key.
import { setTimeout as sleep } from "node:timers/promises";
import { computeQuantile } from "../../src/engine/math/statistics.js";
import { type BenchmarkContext, PROBE_KEYSTROKE_COUNT } from "../harness/benchmark-context.js";
import type { Figure } from "../harness/figures.js";
import { measureLatenciesDuring, openWarmRecordings } from "../harness/ingest-latency.js";
import { ingestLongDocument } from "../harness/long-document.js";
import { createRange, measureElapsedMs, readCpuMs } from "../harness/measure.js";
import { CLOSE_MUTATION, VERIFICATION_QUERY } from "../harness/queries.js";
import type { SeededServer } from "../harness/seeded-server.js";

const ALIAS_COUNT = 499;
const PROBE_COUNT = 20;
const VERIFICATION_INTERVAL_MS = 100;
/** Each load lasts this many times `loadSeconds`, so that a p99 is of several hundred batches or more. */
const DURATION_FACTOR = 4;
/** A pause of the database or the host decides one window's p99, so this many windows of each kind alternate. */
const INGEST_ROUND_COUNT = 3;
const CANCELLATION_SETTLE_MS = 500;
const CPU_SAMPLE_MS = 2_000;

/** Sends `body` again and again for `durationMs`, and then hangs up. */
async function repeatRequest({ api }: SeededServer, body: string, durationMs: number): Promise<void> {
  const signal = AbortSignal.timeout(durationMs);
  try {
    for (;;) await api.postBody(body, api.key, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

async function measureVerificationsDuring(
  { api }: SeededServer,
  ids: string[],
  load: Promise<unknown>,
): Promise<number[]> {
  const latencies: number[] = [];
  const finished = load.then(() => true);
  while (!(await Promise.race([finished, sleep(VERIFICATION_INTERVAL_MS, false)]))) {
    const id = ids[latencies.length % ids.length];
    latencies.push(await measureElapsedMs(() => api.query(VERIFICATION_QUERY, { id })));
  }
  return latencies;
}

async function measureCpuMs({ process: { pid } }: SeededServer): Promise<number> {
  await sleep(CANCELLATION_SETTLE_MS);
  const cpuBefore = readCpuMs(pid);
  await sleep(CPU_SAMPLE_MS);
  return readCpuMs(pid) - cpuBefore;
}

function buildAliasesBody(ids: string[]): string {
  const fields = createRange(ALIAS_COUNT).map(
    (index) => `a${index}:verification(sessionId:"${ids[index % ids.length]}"){verdict}`,
  );
  return JSON.stringify({ query: `{${fields.join(" ")}}` });
}

export async function* measureIsolation(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, loadSeconds, thesisKeystrokes } = context.sizes;
  const server = await context.createSeededServer(smallSite);
  const durationMs = 1_000 * DURATION_FACTOR * loadSeconds;
  const ids = (await server.ingestProbes(PROBE_COUNT, PROBE_KEYSTROKE_COUNT)).map(({ id }) => id);
  const address = { sessionId: "thesis", userId: server.userIds[0] };
  const { text } = await ingestLongDocument(server.api, address, 2 * thesisKeystrokes);
  await server.api.query(CLOSE_MUTATION, { id: "thesis", text });
  for (const id of [...ids, ...ids]) await server.api.query(VERIFICATION_QUERY, { id });
  const recordings = await openWarmRecordings(server.api, "isolation");
  yield { work: "Ingest's rate", value: recordings.batchesPerSecond, unit: "batches/s" };

  const thesisBody = JSON.stringify({ query: VERIFICATION_QUERY, variables: { id: "thesis" } });
  const measureIngestP99 = async (load: Promise<unknown>): Promise<number> =>
    computeQuantile(await measureLatenciesDuring(recordings, load), 0.99);
  // The first window at a steady rate has outliers, which would inflate the baseline.
  await measureLatenciesDuring(recordings, sleep(durationMs));
  const idle = {
    verification: await measureVerificationsDuring(server, ids, sleep(durationMs)),
    cpuMs: await measureCpuMs(server),
  };
  const compareQuantiles = (latencies: number[], idleLatencies: number[], quantile: number): Omit<Figure, "work"> => ({
    value: computeQuantile(latencies, quantile),
    unit: "ms",
    baseline: { name: "idle", value: computeQuantile(idleLatencies, quantile) },
    target: { atMost: 3 },
  });
  for (const [name, body] of Object.entries({ "a thesis": thesisBody, "499 aliases": buildAliasesBody(ids) })) {
    const verification = await measureVerificationsDuring(server, ids, repeatRequest(server, body, durationMs));
    yield { work: `Verification's median during ${name}`, ...compareQuantiles(verification, idle.verification, 0.5) };
    yield { work: `Verification's p95 during ${name}`, ...compareQuantiles(verification, idle.verification, 0.95) };
    const p99s: Record<"idle" | "loaded", number[]> = { idle: [], loaded: [] };
    for (let round = 0; round < INGEST_ROUND_COUNT; round++) {
      await sleep(CANCELLATION_SETTLE_MS);
      p99s.idle.push(await measureIngestP99(sleep(durationMs)));
      p99s.loaded.push(await measureIngestP99(repeatRequest(server, body, durationMs)));
    }
    yield { work: `Ingest's p99 during ${name}`, ...compareQuantiles(p99s.loaded, p99s.idle, 0.5) };
    yield {
      work: `CPU in ${CPU_SAMPLE_MS / 1_000} s, after hanging up on ${name}`,
      value: await measureCpuMs(server),
      unit: "ms",
      baseline: { name: "idle", value: idle.cpuMs },
    };
  }
  yield {
    work: "Verifying a thesis",
    value: await measureElapsedMs(() => server.api.postBody(thesisBody)),
    unit: "ms",
  };
  await server.process.stop();
}
