import type { Keystroke } from "../../keystrokes/types.js";
import { findDefectiveIndices } from "../defective-ranges.js";
import { extractProse } from "../prose.js";

/**
 * Digits and symbols are 4% of the characters of an essay, and a quarter of those of source code. A range needs a
 * fifth, or 20 in a row: more than a date or a citation has.
 */
const CHARACTER_SCORES = { letter: -0.3, space: 0.2, symbol: 1 };
const SYMBOL_COSTS = { seam: 10, edge: 5 };
/** A range needs over 12 keystrokes in a row that type nothing, and one character ends it. */
const SILENT_KEY_COSTS = { seam: 6, edge: 6 };

/** Returns the indices of what `extractProse` removes, of formulas and tables, and of runs of keys that type nothing. */
export function findNonProseKeys(keystrokes: readonly Keystroke[]): number[] {
  const proseMask = new Uint8Array(keystrokes.length);
  for (const index of extractProse(keystrokes).indices) proseMask[index] = 1;
  const scoreSymbol = (keystroke: Keystroke, index: number): number => proseMask[index] * scoreCharacter(keystroke);
  const scoreSilentKey = ({ character }: Keystroke, index: number): number =>
    character === null ? proseMask[index] : -Infinity;
  const indices = findDefectiveIndices(keystrokes, scoreSymbol, SYMBOL_COSTS).concat(
    findDefectiveIndices(keystrokes, scoreSilentKey, SILENT_KEY_COSTS),
  );
  for (const index of indices) proseMask[index] = 0;
  return [...proseMask.keys()].filter((index) => !proseMask[index]);
}

function scoreCharacter({ character, role }: Keystroke): number {
  if (character === null) return 0;
  if (role === "LETTER") return CHARACTER_SCORES.letter;
  return character === " " ? CHARACTER_SCORES.space : CHARACTER_SCORES.symbol;
}
