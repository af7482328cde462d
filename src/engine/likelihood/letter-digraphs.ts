import { CONTEXTS } from "./contexts.js";
import { IS_LETTER_CLASS } from "./key-classes.js";
import type { Sequence } from "./sequence.js";

/** The `digraphIn` cell of each keystroke where one letter key follows another. */
export function listLetterDigraphs(sequence: Sequence): Uint8Array | Uint16Array {
  const { previous, key } = sequence;
  const cells = CONTEXTS.digraphIn.assignCells(sequence);
  return cells.filter((_, index) => IS_LETTER_CLASS[previous[index]] && IS_LETTER_CLASS[key[index]]);
}
