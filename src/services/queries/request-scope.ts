import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { Mutex, Semaphore } from "async-mutex";
import { sum } from "d3-array";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { QUERY_COSTS, QueryBudget } from "../../common/query-budget.js";
import type { SessionSize } from "../../store/records.js";
import type { Requester } from "../../workers/fair-queue.js";
import type { TaskRunner } from "../../workers/pool.js";
import type { TaskInput, TaskName } from "../../workers/task-registry.js";
import { isBulkTask, listInputSessions } from "../../workers/task-sizes.js";
import type { App } from "../app.js";

/** Each root field has statements of its own, and those of 500 aliases would queue ahead of every other request's. */
const MAX_CONCURRENT_ROOT_FIELD_COUNT = 4;
/** The fields of an ordinary query read one session in no more tasks than this, and are charged for it once. */
const MAX_TASK_COUNT_PER_CHARGE = 8;
/** A request with more tasks than any page needs has the rest run on a bulk thread. */
const MAX_INTERACTIVE_TASK_COUNT = 12;
/** The pause before each further root field of such a request, when the main thread is fully busy. */
const MAX_BULK_PAUSE_MS = 250;

const CANCELLATION_ERROR = new ApiError("TRY_LATER", "The query was cancelled, because its connection closed.");

function computeReadCost({ eventCount, byteCount }: SessionSize): number {
  return eventCount * QUERY_COSTS.storedEvent + byteCount * QUERY_COSTS.storedByte;
}

/** Limits what one request takes from the others: it charges the request's tasks, paces them, and cancels them. */
export class RequestScope {
  readonly budget = new QueryBudget();
  /** The app for the request's services, whose tasks run in this scope. */
  readonly app: App;

  private readonly requester: Requester;
  private readonly rootFieldSemaphore = new Semaphore(MAX_CONCURRENT_ROOT_FIELD_COUNT);
  private readonly taskCountsBySessionId = new Map<number, number>();
  private readonly pauseMutex = new Mutex();
  private lastUtilization = performance.eventLoopUtilization();
  private taskCount = 0;
  /** By task. Null unless the request is a query: a mutation may change what a task returns. */
  private bulkOutputs: Map<string, Promise<unknown>> | null = null;

  constructor(
    private readonly sharedApp: App,
    actor: Actor,
  ) {
    this.requester = { callerId: `${actor.institutionId}/${actor.id}` };
    const run = ((name, input) => this.runTask(name, input)) as TaskRunner["run"];
    this.app = { ...sharedApp, analysis: { ...sharedApp.analysis, run } };
  }

  /** Declares that the request is a query, and returns the function that cancels it. A mutation always finishes. */
  startQuery(): () => void {
    const controller = new AbortController();
    this.requester.signal = controller.signal;
    this.bulkOutputs = new Map();
    return () => controller.abort(CANCELLATION_ERROR);
  }

  runRootField<Result>(resolveField: () => Result): Promise<Result> {
    return this.rootFieldSemaphore.runExclusive(async () => {
      if (this.taskCount > MAX_INTERACTIVE_TASK_COUNT) await this.pauseMutex.runExclusive(() => this.pauseForLoad());
      this.requester.signal?.throwIfAborted();
      return resolveField();
    });
  }

  /**
   * A bulk thread has a low priority, but the statements of its tasks don't. So they are sent at a rate that falls as the
   * main thread's utilization since the last pause rises.
   */
  private async pauseForLoad(): Promise<void> {
    if (this.requester.signal?.aborted) return;
    const { utilization } = performance.eventLoopUtilization(this.lastUtilization);
    this.lastUtilization = performance.eventLoopUtilization();
    await sleep(MAX_BULK_PAUSE_MS * utilization ** 2);
  }

  /** Equal bulk tasks of one query share their output. */
  private runTask(name: TaskName, input: TaskInput<TaskName>): Promise<unknown> {
    if (!this.bulkOutputs || !isBulkTask(name, input)) return this.startTask(name, input);
    const key = JSON.stringify([name, input]);
    const output = this.bulkOutputs.get(key) ?? this.startTask(name, input);
    this.bulkOutputs.set(key, output);
    return output;
  }

  private async startTask(name: TaskName, input: TaskInput<TaskName>): Promise<unknown> {
    this.budget.chargeCost(sum(listInputSessions(input), (session) => this.countRead(session)));
    const isBulk = ++this.taskCount > MAX_INTERACTIVE_TASK_COUNT;
    return this.sharedApp.analysis.run(name, input, { requester: this.requester, isBulk });
  }

  /** Counts one more task that reads `session`, and returns its cost. */
  private countRead(session: SessionSize): number {
    const earlierTaskCount = this.taskCountsBySessionId.get(session.id) ?? 0;
    this.taskCountsBySessionId.set(session.id, earlierTaskCount + 1);
    return earlierTaskCount === 0 || earlierTaskCount >= MAX_TASK_COUNT_PER_CHARGE ? computeReadCost(session) : 0;
  }
}
