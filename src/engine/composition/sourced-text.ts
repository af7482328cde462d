import type { SourceId } from "./source-table.js";
import { foldText, isBlank, mapVisibleCodeUnits } from "./text-folding.js";

/** A text with a source for each UTF-16 code unit. */
export interface SourcedText {
  text: string;
  sourceIds: SourceId[];
}

/** The non-blank code units of a text, as `foldText` gives them, each with its source. */
export interface FoldedText {
  keys: number[];
  sourceIds: SourceId[];
}

/** Stands for a character that is known to be in the field, although no event shows which it is. */
export const UNKNOWN_CHARACTER = "\ufffd";

export const EMPTY_TEXT: SourcedText = { text: "", sourceIds: [] };

export function sliceSourcedText({ text, sourceIds }: SourcedText, from: number, to?: number): SourcedText {
  return { text: text.slice(from, to), sourceIds: sourceIds.slice(from, to) };
}

export function concatenateSourcedTexts(parts: readonly SourcedText[]): SourcedText {
  if (parts.length === 1) return parts[0];
  const text = parts.map((part) => part.text).join("");
  const sourceIds = new Array<SourceId>(text.length);
  let length = 0;
  for (const part of parts) for (const id of part.sourceIds) sourceIds[length++] = id;
  return { text, sourceIds };
}

export function foldSourcedText({ text, sourceIds }: SourcedText): FoldedText {
  return { keys: foldText(text), sourceIds: mapVisibleCodeUnits(text, (index) => sourceIds[index]) };
}

/**
 * Expands the sources of the non-blank code units to all of `text`. A blank takes the preceding source, or the
 * first. `visibleIds` must not be empty.
 */
export function expandToBlanks(text: string, visibleIds: readonly SourceId[]): SourcedText {
  let visibleCount = 0;
  const sourceIds = new Array<SourceId>(text.length);
  for (let index = 0; index < text.length; index++) {
    if (!isBlank(text.charCodeAt(index))) visibleCount++;
    sourceIds[index] = visibleIds[Math.max(visibleCount - 1, 0)];
  }
  return { text, sourceIds };
}
