import { MAX_BURST_INTERVAL_MS } from "./parameters.js";
import type { Keystroke } from "./types.js";

/** Returns the half-open index ranges of two or more keystrokes that were pressed at almost the same time. */
export function findBursts(keystrokes: readonly Keystroke[]): { start: number; end: number }[] {
  const bursts = [];
  let start = 0;
  for (let end = 1; end <= keystrokes.length; end++) {
    if (end < keystrokes.length && isInSameBurst(keystrokes[end - 1], keystrokes[end])) continue;
    if (end - start > 1) bursts.push({ start, end });
    start = end;
  }
  return bursts;
}

export function isInSameBurst(previous: Keystroke, keystroke: Keystroke): boolean {
  const intervalMs = keystroke.press - previous.press;
  return keystroke.follows && intervalMs >= 0 && intervalMs <= MAX_BURST_INTERVAL_MS;
}
