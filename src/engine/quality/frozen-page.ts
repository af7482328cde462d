import { findBursts } from "../keystrokes/bursts.js";
import { MAX_BURST_INTERVAL_MS } from "../keystrokes/parameters.js";
import type { Keystroke } from "../keystrokes/types.js";
import { hasShortHold } from "./detectors/short-holds.js";

/**
 * A client that takes the time in its event handler gives the keys typed during a freeze almost the same time. They
 * are a person's, and have no defect, but their holds and latencies are unknown. Returns a copy without those timings.
 */
export function clearFrozenTimings(keystrokes: readonly Keystroke[]): Keystroke[] {
  const cleared = [...keystrokes];
  for (const { start, end } of findBursts(keystrokes)) {
    const burst = keystrokes.slice(start, end);
    if (!burst.some((keystroke) => keystroke.character !== null && hasShortHold(keystroke))) continue;
    // A key that was down when the page froze is released in the burst.
    if (start > 0 && (keystrokes[start - 1].release ?? 0) >= burst[0].press - MAX_BURST_INTERVAL_MS) {
      cleared[start - 1] = { ...cleared[start - 1], release: null };
    }
    for (let index = start; index < end; index++) cleared[index] = { ...cleared[index], release: null, follows: false };
    if (end < cleared.length) cleared[end] = { ...cleared[end], follows: false };
  }
  return cleared;
}
