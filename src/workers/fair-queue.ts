import { least } from "d3-array";
import { ApiError } from "../common/errors.js";

/** One request, or all background work. Requesters are told apart by identity. */
export interface Requester {
  /** The key or person behind the request. */
  callerId: string;
  /** Once it is aborted, no waiting task of the requester starts. */
  signal?: AbortSignal;
}

/** The maximum numbers of tasks that run at once. */
export interface ConcurrencyLimits {
  total: number;
  perCaller: number;
  perRequester: number;
}

/** Further tasks of the caller are rejected with TRY_LATER. */
const MAX_WAITING_TASK_COUNT_PER_CALLER = 2_000;

/** Gives each free slot to the caller with the fewest running tasks. Requesters that tie take turns. */
export class FairQueue {
  /** The function that starts each waiting task. A requester moves to the end when one of its tasks starts. */
  private readonly waitingTasks = new Map<Requester, (() => void)[]>();
  /** Has an element for each running task. */
  private readonly runningRequesters: Requester[] = [];

  constructor(private readonly limits: ConcurrencyLimits) {}

  get runningCount(): number {
    return this.runningRequesters.length;
  }

  async run<Result>(requester: Requester, task: () => Promise<Result>): Promise<Result> {
    this.checkWaitingTaskCount(requester);
    await new Promise<void>((start) => {
      const tasks = this.waitingTasks.get(requester) ?? [];
      tasks.push(start);
      this.waitingTasks.set(requester, tasks);
      this.startWaitingTasks();
    });
    try {
      requester.signal?.throwIfAborted();
      return await task();
    } finally {
      this.runningRequesters.splice(this.runningRequesters.indexOf(requester), 1);
      this.startWaitingTasks();
    }
  }

  private checkWaitingTaskCount({ callerId }: Requester): void {
    let waitingCount = 0;
    for (const [requester, tasks] of this.waitingTasks)
      if (requester.callerId === callerId) waitingCount += tasks.length;
    if (waitingCount < MAX_WAITING_TASK_COUNT_PER_CALLER) return;
    throw new ApiError(
      "TRY_LATER",
      `The analysis queue is full: ${waitingCount} tasks of this caller are waiting. Retry shortly.`,
    );
  }

  private startWaitingTasks(): void {
    while (this.runningCount < this.limits.total) {
      const eligibleEntries = [...this.waitingTasks].filter(([requester]) => this.isWithinLimits(requester));
      const entry = least(eligibleEntries, ([requester]) => this.countCallerTasks(requester));
      if (!entry) return;
      const [requester, tasks] = entry;
      this.runningRequesters.push(requester);
      tasks.shift()?.();
      this.waitingTasks.delete(requester);
      if (tasks.length > 0) this.waitingTasks.set(requester, tasks);
    }
  }

  private isWithinLimits(requester: Requester): boolean {
    const requesterTaskCount = this.runningRequesters.filter((running) => running === requester).length;
    return requesterTaskCount < this.limits.perRequester && this.countCallerTasks(requester) < this.limits.perCaller;
  }

  private countCallerTasks({ callerId }: Requester): number {
    return this.runningRequesters.filter((running) => running.callerId === callerId).length;
  }
}
