import type { Keystroke } from "../keystrokes/types.js";
import { STEADY_HOLD_RUNS } from "./parameters.js";

/** Returns a mask with 1 for each keystroke in a run of `STEADY_HOLD_RUNS`. An unknown hold ends a run. */
export function findSteadyHoldRuns(keystrokes: readonly Keystroke[]): Uint8Array {
  const holds = keystrokes.map(({ press, release }) => (release ?? NaN) - press);
  const mask = new Uint8Array(holds.length);
  for (const { toleranceMs, minLength } of STEADY_HOLD_RUNS) {
    let start = 0;
    for (let end = 1; end <= holds.length; end++) {
      if (Math.abs(holds[end] - holds[end - 1]) <= toleranceMs) continue;
      if (end - start >= minLength) mask.fill(1, start, end);
      start = end;
    }
  }
  return mask;
}
