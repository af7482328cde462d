// Typing difficulty, after de Ru and Eloff (1997) as described in the survey cited in timings.ts.
// The survey gives no formula, so this one is specific to Keywitness.
import { findUsKey, getCodeForKey } from "../keystrokes/layout.js";
import type { Keystroke } from "../keystrokes/types.js";
import type { Series } from "./timings.js";

/** The cost of Shift, in key widths. */
const SHIFT_COST = 1;

/** The rows of an ANSI keyboard, each with the center of its first key, in key widths from the left edge. */
const ROWS: [string, number][] = [
  ["`1234567890-=", 0.5],
  ["qwertyuiop[]\\", 2],
  ["asdfghjkl;'", 2.25],
  ["zxcvbnm,./", 2.75],
];

const KEY_CENTERS = new Map<string, [x: number, y: number]>([
  ...ROWS.flatMap(([characters, left], row) =>
    [...characters].map((character, column): [string, [number, number]] => [
      getCodeForKey(character),
      [left + column, row],
    ]),
  ),
  ["Enter", [13.875, 2]],
  ["Space", [6.875, 4]],
]);

/**
 * For each keystroke that types a character: the distance in key widths from the previous character's key, plus
 * `SHIFT_COST` if it needs Shift. Null for other keystrokes, for the first character after a gap in the recording,
 * and if either key is not in `KEY_CENTERS`.
 */
export function computeDifficulties(keystrokes: readonly Keystroke[]): Series {
  let previousCenter: [number, number] | undefined;
  return keystrokes.map(({ code, character, follows }) => {
    if (!follows) previousCenter = undefined;
    if (character === null) return null;
    const [from, to] = [previousCenter, KEY_CENTERS.get(code)];
    previousCenter = to;
    if (!from || !to) return null;
    return Math.hypot(to[0] - from[0], to[1] - from[1]) + (isShiftRequired(code, character) ? SHIFT_COST : 0);
  });
}

function isShiftRequired(code: string, character: string): boolean {
  const key = findUsKey(code);
  return character !== character.toLowerCase() || (character === key?.shifted && character !== key.plain);
}
