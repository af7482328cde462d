import { MASKED_CODE_PREFIX } from "../../keystrokes/layout.js";
import type { Keystroke } from "../../keystrokes/types.js";
import { findDefectiveIndices } from "../defective-ranges.js";

/** One masked key makes a range. It extends over spaces and punctuation, and ends at a letter that isn't masked. */
const SCORES = { masked: 5, letter: -5, other: 0 };
const COSTS = { seam: 2, edge: 1 };

/** Returns the indices of the masked letters, and of the other keys around them, whose digraphs are unknown too. */
export function findMaskedKeys(keystrokes: readonly Keystroke[]): number[] {
  return keystrokes.some(isMasked) ? findDefectiveIndices(keystrokes, scoreKeystroke, COSTS) : [];
}

function isMasked({ code }: Keystroke): boolean {
  return code.startsWith(MASKED_CODE_PREFIX);
}

function scoreKeystroke(keystroke: Keystroke): number {
  if (isMasked(keystroke)) return SCORES.masked;
  return keystroke.role === "LETTER" ? SCORES.letter : SCORES.other;
}
