import type { Keystroke } from "../keystrokes/types.js";
import { MIN_SITTING_KEYSTROKE_COUNT, SITTING_GAP_MS } from "./parameters.js";

/** The half-open range of indices [`start`, `end`). */
export interface IndexRange {
  start: number;
  end: number;
}

/**
 * Splits a session into sittings wherever the day or the keyboard may have changed: at a new stream or a long gap.
 * A part shorter than `MIN_SITTING_KEYSTROKE_COUNT` is merged with an adjacent one.
 */
export function findSittings(keystrokes: readonly Keystroke[]): IndexRange[] {
  const sittings: IndexRange[] = [];
  let start = 0;
  for (let end = MIN_SITTING_KEYSTROKE_COUNT; end <= keystrokes.length - MIN_SITTING_KEYSTROKE_COUNT; end++) {
    if (end - start < MIN_SITTING_KEYSTROKE_COUNT || !isSittingBoundary(keystrokes[end - 1], keystrokes[end])) continue;
    sittings.push({ start, end });
    start = end;
  }
  if (keystrokes.length > 0) sittings.push({ start, end: keystrokes.length });
  return sittings;
}

function isSittingBoundary(before: Keystroke, after: Keystroke): boolean {
  return after.stream !== before.stream || after.press - before.press > SITTING_GAP_MS;
}

/** Splits a range into the fewest parts of at most `maxLength` indices, with lengths as equal as possible. */
export function splitRange({ start, end }: IndexRange, maxLength: number): IndexRange[] {
  const partCount = Math.ceil((end - start) / maxLength);
  const computeBoundary = (index: number): number => start + Math.round((index * (end - start)) / partCount);
  return Array.from({ length: partCount }, (_, index) => ({
    start: computeBoundary(index),
    end: computeBoundary(index + 1),
  }));
}
