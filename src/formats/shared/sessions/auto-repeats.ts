// Inputlog and KLiCKe write a row for every keydown of a held key. At most one of those rows has the release time.
import type { ImportedKeystroke } from "./streams.js";
import { MASKED_CODE_PREFIX, UNIDENTIFIED } from "../../../engine/keystrokes/layout.js";
import { MAX_REPEAT_DELAY_MS } from "../../../engine/keystrokes/pairing.js";

/** Keys repeat every 33 ms on Windows and every 83 ms on macOS by default, which is faster than a finger. */
const MAX_REPEAT_PERIOD_MS = 100;

/** Returns `keystrokes`, which are sorted by press time, with each auto-repeat merged into its first keydown. */
export function mergeAutoRepeats(keystrokes: readonly ImportedKeystroke[]): ImportedKeystroke[] {
  const merged: ImportedKeystroke[] = [];
  for (let start = 0; start < keystrokes.length;) {
    const end = findRepeatsEnd(keystrokes, start);
    const [first, last] = [keystrokes[start], keystrokes[end - 1]];
    const repeatTimes = keystrokes.slice(start + 1, end).map(({ press }) => press);
    const release = [first, last].find(hasHold)?.release ?? null;
    merged.push(repeatTimes.length === 0 ? first : { ...first, release, repeatTimes });
    start = end;
  }
  return merged;
}

/** Returns the index after the last row that repeats the row at `start`. */
function findRepeatsEnd(keystrokes: readonly ImportedKeystroke[], start: number): number {
  const first = keystrokes[start];
  const isWithin = (index: number, maxIntervalMs: number): boolean =>
    index < keystrokes.length &&
    isSameKey(keystrokes[index], first) &&
    keystrokes[index].press - keystrokes[index - 1].press <= maxIntervalMs;
  let end = start + 1;
  if (hasHold(first)) {
    while (isWithin(end, Infinity) && !hasHold(keystrokes[end]) && keystrokes[end].press < (first.release ?? 0)) end++;
    return end;
  }
  if (!isWithin(end, MAX_REPEAT_DELAY_MS)) return end;
  end++;
  while (!hasHold(keystrokes[end - 1]) && isWithin(end, MAX_REPEAT_PERIOD_MS)) end++;
  // Two rows without a hold may be two presses, since some loggers write no holds for Shift or Backspace.
  const isRepeated = end - start > 2 || hasHold(keystrokes[end - 1]);
  return isRepeated ? end : start + 1;
}

function hasHold({ press, release }: ImportedKeystroke): boolean {
  return release !== null && release > press;
}

/** A mask, and an input method's placeholder, stand for different keys. */
function isSameKey({ key: first }: ImportedKeystroke, { key: second }: ImportedKeystroke): boolean {
  const name = first.code ?? first.key ?? UNIDENTIFIED;
  const isPlaceholder = name === UNIDENTIFIED || name === "Process" || name.startsWith(MASKED_CODE_PREFIX);
  return !isPlaceholder && first.code === second.code && first.key === second.key;
}
