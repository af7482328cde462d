import { setTimeout as sleep } from "node:timers/promises";

/** Resolves to true after `delayMs`, or to false as soon as `signal` is aborted. */
export function sleepUnlessAborted(delayMs: number, signal: AbortSignal): Promise<boolean> {
  return sleep(delayMs, true, { signal }).catch(() => false);
}
