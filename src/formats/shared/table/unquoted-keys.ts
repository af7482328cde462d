// Loggers often write rows without a CSV library, so the delimiter and the quotation mark appear unquoted as keys.
import type { Dialect } from "./delimited-text.js";

/** The index of the key column in a table of `columnCount` columns. */
export interface KeyPosition {
  keyIndex: number;
  columnCount: number;
}

/** A longer line is passed on incomplete, and the row parser rejects it. */
const MAX_BUFFERED_LENGTH = 2_000_000;

/** Returns `cells` with the key restored if it is the delimiter, bare or in Python's quotes, and was split in two. */
export function mergeDelimiterKey(
  cells: string[],
  { keyIndex, columnCount }: KeyPosition,
  delimiter: string,
): string[] {
  if (cells.length !== columnCount + 1) return cells;
  const [before, after] = [cells[keyIndex].trim(), cells[keyIndex + 1].trim()];
  const isSplit = before === after && (before === "" || before === "'");
  return isSplit ? cells.toSpliced(keyIndex, 2, before + delimiter + after) : cells;
}

/**
 * Yields `text` with each bare `"` key escaped. It must be the only quotation mark in a line that has `columnCount`
 * cells. In the last column it is left alone, because there it can also open a quoted line end.
 */
export async function* escapeQuoteKeys(
  text: AsyncIterable<string>,
  { keyIndex, columnCount }: KeyPosition,
  { delimiter, newline }: Dialect,
): AsyncGenerator<string> {
  const followingCount = columnCount - keyIndex - 1;
  if (followingCount === 0) return yield* text;
  const [cell, separator] = [`[^${delimiter}"\\r\\n]*`, `[${delimiter}]`];
  // The lookbehind excludes the end of a quoted line end in the first column.
  const pattern = new RegExp(
    `^(?<!^"[\\r\\n]{1,2})((?:${cell}${separator}){${keyIndex}})"(?=(?:${separator}${cell}){${followingCount}}$)`,
    "gm",
  );
  const escapeLines = (lines: string): string => (lines.includes('"') ? lines.replace(pattern, '$1""""') : lines);
  let buffered = "";
  for await (const chunk of text) {
    buffered += chunk;
    let end = buffered.lastIndexOf(newline) + 1;
    // A line that opens a quoted line end stays with the line that closes it.
    end -= /(?<=^|[\r\n])"[\r\n]{1,2}$/.exec(buffered.slice(Math.max(0, end - 4), end))?.[0].length ?? 0;
    if (buffered.length > MAX_BUFFERED_LENGTH) end = buffered.length;
    if (end > 0) yield escapeLines(buffered.slice(0, end));
    buffered = buffered.slice(end);
  }
  yield escapeLines(buffered);
}
