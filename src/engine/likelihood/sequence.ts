import type { Keystroke } from "../keystrokes/types.js";
import { getKeyClass, NO_KEY_CLASS } from "./key-classes.js";
import { MAX_INTERVAL_MS, MAX_KEY_RUN_LENGTH } from "./parameters.js";
import type { IndexRange } from "./sittings.js";

/**
 * Keystrokes in columnar form. The key columns hold the key classes of each keystroke and its neighbors. Times are in
 * ms, and are NaN if unknown, if at least `MAX_INTERVAL_MS`, or beyond `MAX_KEY_RUN_LENGTH` presses of one key.
 */
export interface Sequence {
  length: number;
  sittings: readonly IndexRange[];
  beforePrevious: Uint8Array;
  previous: Uint8Array;
  key: Uint8Array;
  next: Uint8Array;
  hold: Float64Array;
  /** From the previous press to this one. */
  latency: Float64Array;
  /** From this press to the next. */
  nextLatency: Float64Array;
}

export function toSequence(keystrokes: readonly Keystroke[], sittings: readonly IndexRange[]): Sequence {
  const { length } = keystrokes;
  const createKeyColumn = (): Uint8Array => new Uint8Array(length).fill(NO_KEY_CLASS);
  const createTimeColumn = (): Float64Array => new Float64Array(length).fill(NaN);
  const [beforePrevious, previous, key, next] = Array.from({ length: 4 }, createKeyColumn);
  const [hold, latency, nextLatency] = Array.from({ length: 3 }, createTimeColumn);

  for (const { start, end } of sittings) {
    let runLength = 0;
    for (let index = start; index < end; index++) {
      const { code, press, release, follows } = keystrokes[index];
      key[index] = getKeyClass(code);
      runLength = index > start && code === keystrokes[index - 1].code ? runLength + 1 : 1;
      // Some loggers record each repeat of a held key as a press with no release.
      const isRepeat = runLength > 1 && release === null;
      if (runLength > MAX_KEY_RUN_LENGTH || isRepeat) continue;

      if (release !== null && release > press && release - press < MAX_INTERVAL_MS) hold[index] = release - press;

      if (index === start || !follows) continue;
      const interval = press - keystrokes[index - 1].press;
      if (!(interval >= 0 && interval < MAX_INTERVAL_MS)) continue;
      latency[index] = nextLatency[index - 1] = interval;
      beforePrevious[index] = previous[index - 1];
      previous[index] = key[index - 1];
      next[index - 1] = key[index];
    }
  }
  return { length, sittings, beforePrevious, previous, key, next, hold, latency, nextLatency };
}
