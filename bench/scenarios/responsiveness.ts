// Ingest latency while the server or the machine is under heavy load.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { computeQuantile } from "../../src/engine/math/statistics.js";
import { CLI_PATH } from "../harness/deployment.js";
import type { Figure } from "../harness/figures.js";
import { createRange } from "../harness/measure.js";
import { AUTHORSHIP_QUERY } from "../harness/queries.js";
import { measureLatenciesDuring, openWarmRecordings } from "../harness/ingest-latency.js";
import type { SeededServer } from "../harness/seeded-server.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext, SCALE_FACTOR } from "../harness/benchmark-context.js";

/** One run yields a few hundred batches, so a single stall would determine its p99. */
const RESTART_COUNT = 4;

async function repeatAuthorshipQueries(server: SeededServer, ids: string[], durationMs: number): Promise<void> {
  const end = performance.now() + durationMs;
  for (let iteration = 0; performance.now() < end; iteration++)
    await server.api.query(AUTHORSHIP_QUERY, { id: ids[iteration % ids.length] });
}

async function runEvaluation(server: SeededServer, tablePath: string, durationMs: number): Promise<void> {
  const { child, exitCode } = server.deployment.startProcess([CLI_PATH, "evaluate", tablePath, "--json"]);
  await sleep(durationMs);
  if (child.exitCode !== null) throw new Error("The evaluation ended before the measurement did.");
  child.kill();
  await exitCode;
}

export async function* measureResponsiveness(context: BenchmarkContext): AsyncGenerator<Figure> {
  const server = await context.getSeededServer(context.sizes.largeSite);
  const durationMs = 1_000 * context.sizes.loadSeconds;
  const ids = (await server.ingestProbes(4, SCALE_FACTOR * PROBE_KEYSTROKE_COUNT)).map(({ id }) => id);
  const loads: Record<string, () => Promise<unknown>> = {
    idle: () => sleep(durationMs),
    "a cold cache": () => server.api.query(AUTHORSHIP_QUERY, { id: ids[0] }),
    "large authorship queries": () => repeatAuthorshipQueries(server, ids, durationMs),
    "an evaluation": () => runEvaluation(server, join(context.dataDirectory, "buffalo-free.csv.gz"), durationMs),
  };
  const latencies = Object.values(loads).map((): number[] => []);
  // The first query also fits and stores the profiles, which later cold starts only load.
  await loads["a cold cache"]();
  for (const start of createRange(RESTART_COUNT)) {
    await server.restart();
    const recordings = await openWarmRecordings(server.api, `start-${start}`);
    for (const [index, load] of Object.values(loads).entries()) {
      latencies[index].push(...(await measureLatenciesDuring(recordings, load())));
    }
  }

  const [idle, ...busy] = Object.keys(loads).map((name, index) => ({
    name,
    value: computeQuantile(latencies[index], 0.99),
  }));
  for (const { name, value } of busy) {
    yield { work: `Ingest's p99 during ${name}`, value, unit: "ms", baseline: idle, target: { atMost: 3 } };
  }
}
