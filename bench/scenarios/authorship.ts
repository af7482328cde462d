import assert from "node:assert";
import { GD_STATISTICS } from "../../src/engine/context-tree/votes.js";
import { computeMedian } from "../../src/engine/math/statistics.js";
import { type PlainResult, PlainTrees } from "../baselines/plain-trees.js";
import type { Figure } from "../harness/figures.js";
import { readCpuMs, measureElapsedMs, measureMedianMs, readResidentMiB } from "../harness/measure.js";
import { AUTHORSHIP_QUERY, type AuthorshipResponse } from "../harness/queries.js";
import type { Probe, SeededServer } from "../harness/seeded-server.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext, SCALE_FACTOR } from "../harness/benchmark-context.js";

const GD_TOLERANCE = 1e-6;
/**
 * Multiplies the request count. The default count takes under a second, so brief load on the machine would distort the
 * median.
 */
const REQUEST_COUNT_FACTOR = 3;

interface ServerMeasurement {
  warmUpProbes: Probe[];
  probes: Probe[];
  responses: AuthorshipResponse[];
  coldMs: number;
  ms: number;
  cpuMs: number;
  /** The server's resident memory after the queries. `addedMiB` is its increase since the start. */
  totalMiB: number;
  addedMiB: number;
}

/** Restarts the server, so that its memory and first query are measured from a cold start. */
async function measureServer(
  server: SeededServer,
  requests: number,
  warmUpCount = 2 * requests,
): Promise<ServerMeasurement> {
  const [first, ...warmUpProbes] = await server.ingestProbes(1 + warmUpCount, PROBE_KEYSTROKE_COUNT);
  const probes = await server.ingestProbes(requests, PROBE_KEYSTROKE_COUNT);
  await server.restart();
  const { api, pid } = server.process;
  const idleMiB = readResidentMiB(pid).current;
  const coldMs = await measureElapsedMs(() => api.query(AUTHORSHIP_QUERY, { id: first.id }));
  for (const { id } of warmUpProbes) await api.query(AUTHORSHIP_QUERY, { id });

  const responses: AuthorshipResponse[] = [];
  const cpuBefore = readCpuMs(pid);
  const ms = await measureMedianMs(probes, async ({ id }) => responses.push(await api.query(AUTHORSHIP_QUERY, { id })));
  const totalMiB = readResidentMiB(pid).current;
  return {
    warmUpProbes,
    probes,
    responses,
    coldMs,
    ms,
    cpuMs: (readCpuMs(pid) - cpuBefore) / requests,
    totalMiB,
    addedMiB: totalMiB - idleMiB,
  };
}

/** Asserts that the server's votes and gd values equal the baseline's. */
function assertSameResult({ authorship }: AuthorshipResponse, { comparisons }: PlainResult, userIds: string[]): void {
  // A few essays fail the quality checks for a likelihood profile and are compared only by their trees.
  assert(authorship.candidateCount >= 0.9 * userIds.length);
  assert.equal(authorship.candidates.length, 10);
  for (const { user, votes, gd } of authorship.candidates) {
    const expected = comparisons[userIds.indexOf(user.id)];
    assert.equal(votes, expected.votes);
    for (const name of GD_STATISTICS) assert(Math.abs((gd?.[name] ?? -1) - (expected.gd?.[name] ?? -1)) < GD_TOLERANCE);
  }
}

async function measurePlainTrees(
  server: SeededServer,
  { warmUpProbes, probes, responses }: ServerMeasurement,
): Promise<Pick<ServerMeasurement, "ms" | "totalMiB" | "addedMiB">> {
  const plain = new PlainTrees();
  try {
    const idleMiB = await plain.measureMemoryMiB();
    await plain.enrollFrom(server.deployment.databaseUrl);
    // Warm-up: the baseline's nodes cache their means on first access.
    for (const { events } of warmUpProbes.slice(0, probes.length / 2)) await plain.compare(events);
    const times: number[] = [];
    for (const [index, { events }] of probes.entries()) {
      const plainResult = await plain.compare(events);
      assertSameResult(responses[index], plainResult, plain.userIds);
      times.push(plainResult.ms);
    }
    const totalMiB = await plain.measureMemoryMiB();
    return { ms: computeMedian(times), totalMiB, addedMiB: totalMiB - idleMiB };
  } finally {
    plain.stop();
  }
}

export async function* measureAuthorship(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite, largeSite, requests } = context.sizes;
  for (const userCount of [smallSite, largeSite]) {
    const server = await context.getSeededServer(userCount);
    const measured = await measureServer(
      server,
      userCount === largeSite ? REQUEST_COUNT_FACTOR * requests : requests,
      2 * requests,
    );
    const plain = await measurePlainTrees(server, measured);
    const createFigure = (work: string, field: keyof typeof plain, unit: string, atMost: number): Figure => {
      const target = userCount === largeSite ? { atMost } : undefined;
      return { work, value: measured[field], unit, baseline: { name: "plain", value: plain[field] }, target };
    };
    yield createFigure(`Authorship, ${userCount} profiles`, "ms", "ms", 0.1);
    if (userCount === smallSite) continue;
    yield createFigure("The same, memory that the models add", "addedMiB", "MiB", 0.25);
    yield createFigure("The same, memory of the whole process", "totalMiB", "MiB", 0.25);
    yield { work: "The same, server's CPU", value: measured.cpuMs, unit: "ms" };
    yield { work: "The same, first query after a start", value: measured.coldMs, unit: "ms" };
  }
}

export async function* measureScale(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { largeSite, requests } = context.sizes;
  const server = await context.getSeededServer(largeSite);
  const before = await measureServer(server, requests);
  const createScalingFigure = (work: string, unit: string, value: number, baseline: number): Figure => {
    return {
      work,
      value,
      unit,
      baseline: { name: "a tenth of it", value: baseline },
      target: { atMost: SCALE_FACTOR },
    };
  };

  const longProbes = await server.ingestProbes(Math.ceil(requests / 3), SCALE_FACTOR * PROBE_KEYSTROKE_COUNT);
  const longMs = await measureMedianMs(longProbes, ({ id }) => server.api.query(AUTHORSHIP_QUERY, { id }));
  const longMiB = readResidentMiB(server.process.pid).current - before.totalMiB + before.addedMiB;
  yield createScalingFigure(`Authorship, ${SCALE_FACTOR * PROBE_KEYSTROKE_COUNT} keystrokes`, "ms", longMs, before.ms);
  yield createScalingFigure("The same, memory added", "MiB", longMiB, before.addedMiB);

  await server.multiplyUsers(SCALE_FACTOR);
  const after = await measureServer(server, longProbes.length, longProbes.length);
  assert.equal(
    after.responses[0].authorship.candidateCount,
    SCALE_FACTOR * before.responses[0].authorship.candidateCount,
  );
  yield createScalingFigure(`Authorship, ${SCALE_FACTOR * largeSite} profiles`, "ms", after.ms, before.ms);
  yield createScalingFigure("The same, memory added", "MiB", after.addedMiB, before.addedMiB);
  yield { work: "The same, first query after a start", value: after.coldMs, unit: "ms" };
}
