import { setFlagsFromString } from "node:v8";
import { BroadcastChannel } from "node:worker_threads";
import { Piscina } from "piscina";
import { ApiError } from "../common/errors.js";
import { resolvePackagePath } from "../common/paths.js";
import type { Database } from "../store/database/handle.js";
import { type ConcurrencyLimits, FairQueue, type Requester } from "./fair-queue.js";
import { TaskContext } from "./task-context.js";
import { runTask, TASK_GROUPS, type TaskInput, type TaskName, type TaskOutput } from "./task-registry.js";
import { isBulkTask } from "./task-sizes.js";
import { EVICTION_CHANNEL, type TaskRequest, type TaskResponse, type ThreadSettings } from "./thread-messages.js";

export interface RunOptions {
  /** Defaults to background work. */
  requester?: Requester;
  /** Runs the task on a bulk thread, however small it is. */
  isBulk?: boolean;
}

export interface TaskRunner {
  run<Name extends TaskName>(name: Name, input: TaskInput<Name>, options?: RunOptions): TaskOutput<Name>;
  /** Removes these users' models from the caches. */
  evictUsers(userIds: readonly number[]): void;
  countRunningBulkTasks(): number;
  close(): Promise<void>;
}

interface Lane {
  threads: Piscina;
  queue: FairQueue;
}

const BACKGROUND_REQUESTER: Requester = { callerId: "background" };
/** These tasks share one thread, so that it can compute while another task waits for the database. */
const INTERACTIVE_LIMITS: ConcurrencyLimits = { total: 8, perCaller: 4, perRequester: 2 };
/** Each of these tasks has a thread to itself, so that ending the thread stops that task alone. */
const BULK_LIMITS: ConcurrencyLimits = { total: 2, perCaller: 2, perRequester: 1 };
/** An idle bulk thread exits, which returns its memory. */
const BULK_IDLE_TIMEOUT_MS = 30_000;
/** V8 lets garbage grow with this limit: at the default, to several times the live data. */
const BULK_HEAP_SIZE_MB = 768;
/** A quarter of V8's default. Models are typed arrays, whose contents are allocated outside the heap. */
const YOUNG_GENERATION_SIZE_MB = 12;

const THREAD_OPTIONS = {
  filename: resolvePackagePath("dist/workers/thread.js"),
  resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_SIZE_MB },
  // A thread that waits for its next task in `Atomics.wait` blocks its event loop, and with it its database sockets.
  atomics: "disabled",
} as const;

/** Runs tasks on the calling thread. */
export function createInlineTaskRunner(db: Database): TaskRunner {
  const context = new TaskContext(db);
  return {
    run: (name, input) => runTask(context, name, input),
    evictUsers: (userIds) => context.evictUsers(userIds),
    countRunningBulkTasks: () => 0,
    close: async () => {},
  };
}

function createInteractiveLane(databaseUrl: string): Lane {
  const threads = new Piscina({
    ...THREAD_OPTIONS,
    workerData: { databaseUrl, isBulk: false } satisfies ThreadSettings,
    minThreads: 1,
    maxThreads: 1,
    concurrentTasksPerWorker: INTERACTIVE_LIMITS.total,
  });
  return { threads, queue: new FairQueue(INTERACTIVE_LIMITS) };
}

function createBulkLane(databaseUrl: string): Lane {
  const threads = new Piscina({
    ...THREAD_OPTIONS,
    workerData: { databaseUrl, isBulk: true } satisfies ThreadSettings,
    resourceLimits: { ...THREAD_OPTIONS.resourceLimits, maxOldGenerationSizeMb: BULK_HEAP_SIZE_MB },
    minThreads: 0,
    maxThreads: BULK_LIMITS.total,
    idleTimeout: BULK_IDLE_TIMEOUT_MS,
  });
  return { threads, queue: new FairQueue(BULK_LIMITS) };
}

/** An interactive task is short, and finishes even if its request is cancelled. */
function runInteractiveTask({ threads, queue }: Lane, task: TaskRequest, requester: Requester): Promise<TaskResponse> {
  return queue.run(requester, () => threads.run(task));
}

async function runBulkTask({ threads, queue }: Lane, task: TaskRequest, requester: Requester): Promise<TaskResponse> {
  const { signal } = requester;
  try {
    return await queue.run(requester, () => threads.run(task, { signal }));
  } catch (error) {
    signal?.throwIfAborted();
    if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    throw new ApiError(
      "LIMIT_EXCEEDED",
      `The analysis needs over ${BULK_HEAP_SIZE_MB} MB of memory. Request fewer sessions at once.`,
    );
  }
}

/** Runs small tasks on the interactive thread of their group in `TASK_GROUPS`, and all others on a bulk thread. */
export function createThreadedTaskRunner(databaseUrl: string): TaskRunner {
  // V8 would otherwise allocate the temporary objects of tree construction in the old generation, where 70 MB of
  // them accumulate between collections.
  setFlagsFromString("--no-allocation-site-pretenuring");
  const lanes = {
    trees: createInteractiveLane(databaseUrl),
    likelihood: createInteractiveLane(databaseUrl),
    bulk: createBulkLane(databaseUrl),
  };
  const evictionChannel = new BroadcastChannel(EVICTION_CHANNEL);

  const runOnThread = async (name: TaskName, input: TaskRequest["input"], options?: RunOptions): Promise<unknown> => {
    const { requester = BACKGROUND_REQUESTER, isBulk = false } = options ?? {};
    const response = await (isBulk || isBulkTask(name, input)
      ? runBulkTask(lanes.bulk, { name, input }, requester)
      : runInteractiveTask(name in TASK_GROUPS.trees ? lanes.trees : lanes.likelihood, { name, input }, requester));
    if ("needsBulkThread" in response) return runOnThread(name, input, { requester, isBulk: true });
    if ("errorCode" in response) throw new ApiError(response.errorCode, response.message);
    return response.output;
  };
  return {
    run: runOnThread as TaskRunner["run"],
    evictUsers: (userIds) => evictionChannel.postMessage(userIds),
    countRunningBulkTasks: () => lanes.bulk.queue.runningCount,
    async close() {
      evictionChannel.close();
      await Promise.all(Object.values(lanes).map(({ threads }) => threads.destroy()));
    },
  };
}
