import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { computeMedian } from "../../src/engine/math/statistics.js";

/** /proc reports CPU time in ticks of 10 ms, regardless of the kernel's timer frequency. */
const MS_PER_TICK = 10;

export function createRange(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export async function measureElapsedMs(task: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** Runs `task` on each item sequentially and returns the median duration. */
export async function measureMedianMs<Item>(
  items: readonly Item[],
  task: (item: Item) => Promise<unknown>,
): Promise<number> {
  const times: number[] = [];
  for (const item of items) times.push(await measureElapsedMs(() => task(item)));
  return computeMedian(times);
}

/** Runs `task` on each item, with at most `concurrency` in flight. */
export async function runConcurrently<Item>(
  concurrency: number,
  items: readonly Item[],
  task: (item: Item) => Promise<unknown>,
): Promise<void> {
  const queue = items.values();
  await Promise.all(
    createRange(concurrency).map(async () => {
      for (const item of queue) await task(item);
    }),
  );
}

export async function waitUntil(
  description: string,
  condition: () => Promise<boolean>,
  timeoutMs = 120_000,
): Promise<void> {
  const deadline = performance.now() + timeoutMs;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Timed out after ${timeoutMs} ms waiting for ${description}.`);
    await sleep(50);
  }
}

/**
 * Returns the current and peak resident memory of a process. Both are 0 for a process that has exited but is not yet
 * reaped.
 */
export function readResidentMiB(pid: number | undefined): { current: number; peak: number } {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const readField = (field: string): number =>
    Number(new RegExp(`${field}:\\s+(\\d+) kB`).exec(status)?.[1] ?? 0) / 1024;
  return { current: readField("VmRSS"), peak: readField("VmHWM") };
}

/** Returns the user plus system CPU time of all threads of a process. */
export function readCpuMs(pid: number | undefined): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return MS_PER_TICK * (Number(user) + Number(system));
}
