// Runs the tasks of a worker thread.
import { BroadcastChannel } from "node:worker_threads";
import { workerData } from "piscina";
import { ApiError } from "../common/errors.js";
import { connectToDatabase } from "../store/database/connection.js";
import { mapTransientError } from "../store/database/transient-errors.js";
import { ReadLimitError, setReadLimit } from "../store/read-limit.js";
import { TaskContext } from "./task-context.js";
import { runTask } from "./task-registry.js";
import { EVICTION_CHANNEL, type TaskRequest, type TaskResponse, type ThreadSettings } from "./thread-messages.js";

/**
 * A task's input doesn't show all that it reads: an enrolled or earlier session, or a final text, may be large too.
 * These bounds are above the typing of a full profile.
 */
const INTERACTIVE_READ_LIMIT = { byteCount: 2 ** 20, itemCount: 100_000 };

const { databaseUrl, isBulk } = workerData as ThreadSettings;
if (!isBulk) setReadLimit(INTERACTIVE_READ_LIMIT);

const context = new TaskContext(connectToDatabase(databaseUrl).db);
new BroadcastChannel(EVICTION_CHANNEL).onmessage = (event) => context.evictUsers((event as { data: number[] }).data);

export async function handleTaskRequest({ name, input }: TaskRequest): Promise<TaskResponse> {
  try {
    return { output: await runTask(context, name, input) };
  } catch (rawError) {
    if (rawError instanceof ReadLimitError) return { needsBulkThread: true };
    const error = mapTransientError(rawError);
    if (error instanceof ApiError) return { errorCode: error.code, message: error.message };
    throw error;
  }
}
