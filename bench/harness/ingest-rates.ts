import type { Deployment, ServerProcess } from "./deployment.js";
import { readCpuMs, createRange } from "./measure.js";
import { EVENTS_PER_BATCH, buildKeyEventBatches, openRecording, type BatchSender } from "./simulated-typing.js";

export const CONCURRENT_SENDER_COUNT = 8;
const DISTINCT_BATCH_COUNT = 100;
/** Each sender rotates through this many sessions to stay within the rate limit of a recorder token. */
const SESSIONS_PER_SENDER = 6;

export interface IngestRates {
  /** Events per second. */
  oneSender: number;
  manySenders: number;
  /** CPU time of the server process, which includes the embedded database but not PostgreSQL. */
  cpuMsPerBatch: number;
  /** Includes the table's indexes. */
  bytesPerEvent: number;
}

/** Each sender has its own sessions, and sends its next batch as soon as the previous one is acknowledged. */
export async function measureIngestRates(
  deployment: Deployment,
  server: ServerProcess,
  table: string,
  seconds: number,
): Promise<IngestRates> {
  const batches = buildKeyEventBatches(DISTINCT_BATCH_COUNT);
  let sessionCount = 0;
  let totalBatchCount = 0;
  const runRound = async (senderCount: number): Promise<{ rate: number; cpu: number }> => {
    const openRecordings = (): Promise<BatchSender[]> =>
      Promise.all(createRange(SESSIONS_PER_SENDER).map(() => openRecording(server.api, `s${sessionCount++}`, batches)));
    const recordings = await Promise.all(createRange(senderCount).map(openRecordings));
    const [start, initialBatchCount] = [performance.now(), totalBatchCount];
    const cpuBefore = readCpuMs(server.pid);
    const sendUntilDeadline = async (batchSenders: BatchSender[]): Promise<void> => {
      for (let iteration = 0; performance.now() - start < 1_000 * seconds; iteration++, totalBatchCount++)
        await batchSenders[iteration % batchSenders.length]();
    };
    await Promise.all(recordings.map(sendUntilDeadline));
    const sentBatchCount = totalBatchCount - initialBatchCount;
    return {
      rate: (1_000 * sentBatchCount * EVENTS_PER_BATCH) / (performance.now() - start),
      cpu: (readCpuMs(server.pid) - cpuBefore) / sentBatchCount,
    };
  };

  // The first round only warms the server up.
  await runRound(CONCURRENT_SENDER_COUNT);
  const { rate: manySenders, cpu: cpuMsPerBatch } = await runRound(CONCURRENT_SENDER_COUNT);
  const { rate: oneSender } = await runRound(1);
  const [{ bytes }] = await deployment.querySql<{ bytes: number }>(
    `SELECT pg_total_relation_size('"${table}"')::float8 AS bytes`,
  );
  return { oneSender, manySenders, cpuMsPerBatch, bytesPerEvent: bytes / (totalBatchCount * EVENTS_PER_BATCH) };
}
