// The latency of ingest at a steady rate, while something else loads the server.
import type { ApiClient } from "./api-client.js";
import { createRange, measureMedianMs } from "./measure.js";
import { type BatchSender, buildKeyEventBatches, openRecording } from "./simulated-typing.js";

const MAX_BATCHES_PER_SECOND = 100;
/** Of the rate of sequential requests. A server that ingest alone saturates has a baseline that hides any delay. */
const MAX_RATE_FRACTION = 0.5;
const SESSION_COUNT = 20;
const WARM_UP_BATCH_COUNT = 1_000;

export interface Recordings {
  senders: BatchSender[];
  batchesPerSecond: number;
}

export async function openWarmRecordings(api: ApiClient, name: string): Promise<Recordings> {
  const batches = buildKeyEventBatches(SESSION_COUNT);
  const senders = await Promise.all(
    createRange(SESSION_COUNT).map((index) => openRecording(api, `typist-${name}-${index}`, batches)),
  );
  const batchMs = await measureMedianMs(createRange(WARM_UP_BATCH_COUNT), (batch) => senders[batch % SESSION_COUNT]());
  return { senders, batchesPerSecond: Math.min(MAX_BATCHES_PER_SECOND, (MAX_RATE_FRACTION * 1_000) / batchMs) };
}

/**
 * Open-loop load: batches are sent on schedule without awaiting responses, so a stall counts against every batch that
 * it delays.
 */
export async function measureLatenciesDuring(
  { senders, batchesPerSecond }: Recordings,
  load: Promise<unknown>,
): Promise<number[]> {
  const latencies: Promise<number | Error>[] = [];
  const timer = setInterval(() => {
    const start = performance.now();
    const sendBatch = senders[latencies.length % SESSION_COUNT];
    latencies.push(
      sendBatch().then(
        () => performance.now() - start,
        (error: Error) => error,
      ),
    );
  }, 1_000 / batchesPerSecond);
  await load.finally(() => clearInterval(timer));
  const outcomes = await Promise.all(latencies);
  const failure = outcomes.find((outcome) => outcome instanceof Error);
  if (failure) throw failure;
  return outcomes as number[];
}
