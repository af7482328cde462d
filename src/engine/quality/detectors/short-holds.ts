import { isInSameBurst } from "../../keystrokes/bursts.js";
import { UNIDENTIFIED } from "../../keystrokes/layout.js";
import type { Keystroke } from "../../keystrokes/types.js";
import { findDefectiveIndices } from "../defective-ranges.js";
import { MIN_HOLD_MS } from "../parameters.js";

/** On a physical keyboard about 1 hold in 100 is shorter, which is weak evidence of a touch keyboard. */
const MIN_TYPICAL_HOLD_MS = 30;
const WEAK_TOUCH_SCORE = 0.25;
/** Most keys score 1 or -1, so 5 keys suffice within a stream, and 1 in a stream of its own. */
const TOUCH_COSTS = { seam: 2, edge: 0.25 };

/** Short holds are set aside from about 1 key in 15, and a single burst from about 25 keys. */
const SCATTERED_SCORES = { shortHold: 2, shortHoldInBurst: 0.4, normalHold: -0.15 };
const SCATTERED_COSTS = { seam: 5, edge: 4 };

/** Returns the indices in the ranges where most keys are unidentified, or are released as soon as they are pressed. */
export function findTouchKeys(keystrokes: readonly Keystroke[]): number[] {
  const scoreKeystroke = (keystroke: Keystroke, index: number): number => {
    if (keystroke.code === UNIDENTIFIED) return keystroke.isComposed && !hasShortHold(keystroke) ? -1 : 1;
    if (keystroke.isComposed) return -1;
    const isInformative = hasInformativeHold(keystrokes, index);
    if (hasShortHold(keystroke)) return isInformative && !isInBurst(keystrokes, index) ? 1 : 0;
    if (!isInformative || keystroke.release === null) return -WEAK_TOUCH_SCORE;
    return keystroke.release - keystroke.press < MIN_TYPICAL_HOLD_MS ? WEAK_TOUCH_SCORE : -1;
  };
  return findDefectiveIndices(keystrokes, scoreKeystroke, TOUCH_COSTS);
}

/**
 * Returns the indices of short holds that recur among normal ones, as from key chatter, a text expander or an input
 * method that sends some keys again. An occasional one, or one burst from a frozen page, is no sign of software.
 */
export function findScatteredShortHolds(keystrokes: readonly Keystroke[]): number[] {
  const scoreKeystroke = (keystroke: Keystroke, index: number): number => {
    if (!hasInformativeHold(keystrokes, index)) return 0;
    if (!hasShortHold(keystroke)) return SCATTERED_SCORES.normalHold;
    return isInBurst(keystrokes, index) ? SCATTERED_SCORES.shortHoldInBurst : SCATTERED_SCORES.shortHold;
  };
  return findDefectiveIndices(keystrokes, scoreKeystroke, SCATTERED_COSTS).filter((index) =>
    hasShortHold(keystrokes[index]),
  );
}

export function hasShortHold({ press, release, hasZeroHold }: Keystroke): boolean {
  return release === null ? hasZeroHold === true : release - press < MIN_HOLD_MS;
}

/** Some loggers write no holds for keys such as Shift and Backspace, or write each auto-repeat as a zero hold. */
function hasInformativeHold(keystrokes: readonly Keystroke[], index: number): boolean {
  const { code, character, release, hasZeroHold } = keystrokes[index];
  if (character === null) return false;
  if (release !== null) return true;
  return hasZeroHold === true && code !== keystrokes[index - 1]?.code && code !== keystrokes[index + 1]?.code;
}

/** A key that chatters is in a burst only with itself, which is no sign of a frozen page. */
function isInBurst(keystrokes: readonly Keystroke[], index: number): boolean {
  return [index, index + 1].some((second) => {
    if (second === 0 || second === keystrokes.length) return false;
    const [previous, next] = [keystrokes[second - 1], keystrokes[second]];
    return previous.code !== next.code && isInSameBurst(previous, next);
  });
}
