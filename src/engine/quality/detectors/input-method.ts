import type { Keystroke } from "../../keystrokes/types.js";
import { findDefectiveIndices } from "../defective-ranges.js";

/** One composed key makes a range. It extends over spaces and punctuation, and over up to 3 letters, to the next. */
const SCORES = { composed: 5, letter: -1, other: -0.1 };
const COSTS = { seam: 2, edge: 0 };

/** Returns the indices of the keys that an input method converted, and of the few between them that it passed on. */
export function findInputMethodKeys(keystrokes: readonly Keystroke[]): number[] {
  return findDefectiveIndices(keystrokes, scoreKeystroke, COSTS);
}

function scoreKeystroke({ isComposed, role }: Keystroke): number {
  if (isComposed) return SCORES.composed;
  return role === "LETTER" ? SCORES.letter : SCORES.other;
}
