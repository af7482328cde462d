// Lowers the CPU priority of analysis, so that the main thread keeps serving ingest. Only Linux has per-thread priority.
import { existsSync, readdirSync } from "node:fs";
import { getPriority, setPriority } from "node:os";

/** With this difference in nice values, the main thread gets nine times the CPU share of a worker thread. */
const NICE_INCREMENT = 10;
const MAX_NICE_VALUE = 19;
const CURRENT_THREAD_ID = 0;
const THREADS_DIRECTORY = "/proc/self/task";

function lowerThreadPriority(threadId: number): void {
  try {
    setPriority(threadId, Math.min(getPriority(threadId) + NICE_INCREMENT, MAX_NICE_VALUE));
  } catch {
    // A sandbox may forbid the system call. The server still works at the default priority.
  }
}

export function lowerCurrentThreadPriority(): void {
  if (process.platform === "linux") lowerThreadPriority(CURRENT_THREAD_ID);
}

/** Lowers the priority of every thread of this process, for a long computation that may run beside a server. */
export function lowerProcessPriority(): void {
  lowerRuntimeThreadPriorities();
  lowerCurrentThreadPriority();
}

/**
 * Lowers the priority of Node's internal threads. Four of them compile code and collect garbage for the worker threads,
 * and at the default priority they would delay requests. Call this before starting any other thread.
 */
export function lowerRuntimeThreadPriorities(): void {
  // The path doesn't exist on other systems, or if /proc was mounted from another PID namespace.
  if (!existsSync(`${THREADS_DIRECTORY}/${process.pid}`)) return;
  for (const threadId of readdirSync(THREADS_DIRECTORY).map(Number)) {
    if (threadId !== process.pid) lowerThreadPriority(threadId);
  }
}
