// Updates that the server pushes: trust to subscribers, and results to a webhook.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { computeMedian } from "../../src/engine/math/statistics.js";
import { buildIngestBody } from "../harness/api-client.js";
import type { Figure } from "../harness/figures.js";
import { startLoopbackServer } from "../harness/loopback-server.js";
import { readCpuMs, measureElapsedMs } from "../harness/measure.js";
import { CLOSE_MUTATION } from "../harness/queries.js";
import { EVENTS_PER_BATCH, buildKeyEventBatches } from "../harness/simulated-typing.js";
import { COURSE_ID, type SeededServer } from "../harness/seeded-server.js";
import { PROBE_KEYSTROKE_COUNT, type BenchmarkContext } from "../harness/benchmark-context.js";

const TRUST_SUBSCRIPTION = "subscription($id:ID!){trust(sessionId:$id){level}}";
/**
 * The server polls for both kinds of update once a second, so each trial starts at a different phase of that interval.
 */
const POLL_PHASES_SECONDS = [0.1, 0.3, 0.5, 0.7, 0.9];
const SUBSCRIPTIONS_PER_USER = 5;
/** One full period of the subscribers' access checks. */
const IDLE_SECONDS = 10;

function waitForEvent(emitter: EventEmitter, name: string): Promise<unknown> {
  return once(emitter, name, { signal: AbortSignal.timeout(60_000) });
}

async function measureMedianDelayMs(triggerUpdate: (iteration: number) => Promise<unknown>): Promise<number> {
  const delaysMs: number[] = [];
  for (const [iteration, phase] of POLL_PHASES_SECONDS.entries()) {
    await sleep(1_000 * phase);
    delaysMs.push(await measureElapsedMs(() => triggerUpdate(iteration)));
  }
  return computeMedian(delaysMs);
}

async function* measureSubscriptions(server: SeededServer, count: number): AsyncGenerator<Figure> {
  const { api, pid } = server.process;
  const baseline = await api.measureEmptyQuery();
  const probes = await server.ingestProbes(count, EVENTS_PER_BATCH / 2, COURSE_ID);
  const url = `${api.url.replace("http", "ws")}/graphql`;
  const client = createClient({
    url,
    webSocketImpl: WebSocket,
    connectionParams: { authorization: `Bearer ${api.key}` },
  });
  const emitter = new EventEmitter().setMaxListeners(0);
  const firstValues = probes.map(({ id }) => {
    const sink = {
      next: () => emitter.emit(id),
      error: (error: unknown) => emitter.emit("error", error),
      complete() {},
    };
    client.subscribe({ query: TRUST_SUBSCRIPTION, variables: { id } }, sink);
    return waitForEvent(emitter, id);
  });
  await Promise.all(firstValues);

  const cpuBefore = readCpuMs(pid);
  await sleep(1_000 * IDLE_SECONDS);
  yield {
    work: `${count} idle subscriptions: server's CPU`,
    value: (readCpuMs(pid) - cpuBefore) / IDLE_SECONDS,
    unit: "ms/s",
  };

  const batches = buildKeyEventBatches(POLL_PHASES_SECONDS.length);
  const [{ id: sessionId, userId }] = probes;
  const value = await measureMedianDelayMs((batch) => {
    const body = buildIngestBody({ sessionId, userId, streamId: "live", batch }, batches[batch]);
    return Promise.all([waitForEvent(emitter, sessionId), api.postBody(body)]);
  });
  yield { work: `From a batch to its trust, ${count} subscriptions`, value, unit: "ms", baseline };
  await client.dispose();
}

async function measureWebhook(server: SeededServer): Promise<Figure> {
  const { api } = server;
  const emitter = new EventEmitter();
  const receiver = await startLoopbackServer((request, response) => {
    request.on("data", (body: Buffer) => {
      const { type, data } = JSON.parse(body.toString());
      emitter.emit(`${type} ${data.sessionId}`);
      response.end();
    });
  });
  try {
    await api.query("mutation($url:String!){createWebhook(url:$url){secret}}", { url: receiver.url });
    await server.stopDeferringAnalyses();
    const submissions = await server.ingestProbes(POLL_PHASES_SECONDS.length, PROBE_KEYSTROKE_COUNT, COURSE_ID);
    const value = await measureMedianDelayMs((iteration) => {
      const { id } = submissions[iteration];
      return Promise.all([waitForEvent(emitter, `session.analyzed ${id}`), api.query(CLOSE_MUTATION, { id })]);
    });
    return { work: "From closing to its webhook", value, unit: "ms", baseline: await api.measureEmptyQuery() };
  } finally {
    receiver.close();
  }
}

export async function* measureLiveUpdates(context: BenchmarkContext): AsyncGenerator<Figure> {
  const { smallSite } = context.sizes;
  const server = await context.createSeededServer(smallSite);
  yield await measureWebhook(server);
  for (const count of [SUBSCRIPTIONS_PER_USER, SUBSCRIPTIONS_PER_USER * smallSite])
    yield* measureSubscriptions(server, count);
  await server.process.stop();
}
