import type { Figure } from "../harness/figures.js";
import { readCpuMs, measureMedianMs } from "../harness/measure.js";
import { VERIFICATION_QUERY } from "../harness/queries.js";
import type { SeededServer } from "../harness/seeded-server.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext, SCALE_FACTOR } from "../harness/benchmark-context.js";

/** Each probe claims a different user. The first half of the probes warm up the server. */
async function measureRequests(server: SeededServer, requestCount: number): Promise<{ ms: number; cpuMs: number }> {
  const probes = await server.ingestProbes(2 * requestCount, PROBE_KEYSTROKE_COUNT);
  for (const { id } of probes.splice(0, requestCount)) await server.api.query(VERIFICATION_QUERY, { id });
  const cpuBefore = readCpuMs(server.process.pid);
  const ms = await measureMedianMs(probes, ({ id }) => server.api.query(VERIFICATION_QUERY, { id }));
  return { ms, cpuMs: (readCpuMs(server.process.pid) - cpuBefore) / requestCount };
}

export async function* measureVerification(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, largeSite, requests: requestCount } = context.sizes;
  const smallResult = await measureRequests(await context.getSeededServer(smallSite), requestCount);
  const server = await context.getSeededServer(largeSite);
  await server.multiplyUsers(SCALE_FACTOR);
  const largeResult = await measureRequests(server, requestCount);
  yield {
    work: `Verification among ${SCALE_FACTOR * largeSite} users`,
    value: largeResult.ms,
    unit: "ms",
    baseline: { name: `${smallSite} users`, value: smallResult.ms },
    target: { atMost: 2 },
  };
  yield { work: "The same, server's CPU", value: largeResult.cpuMs, unit: "ms" };
}
