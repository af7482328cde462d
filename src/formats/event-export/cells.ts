// Lossless conversion between values and CSV cells. No cell is a formula that a spreadsheet would evaluate.
import { parseNumber } from "../shared/table/cells.js";

export type CellType = "text" | "number" | "json";

/**
 * Prepended to text that could be a formula, as OWASP advises, and to empty text to distinguish it from an absent
 * value. Text that already starts with this prefix or with JSON_STRING_PREFIX gets it too.
 */
const ESCAPE_PREFIX = "'";
const NEEDS_ESCAPE_PREFIX = /^(?:$|'|\\"|\s*[=+\-@＝＋－＠])/;

/**
 * UTF-8 cannot encode an unpaired surrogate, and editors rewrite line ends. Text with either, or with another control
 * character, is written as a backslash followed by a JSON string.
 */
const NEEDS_JSON_ENCODING = /[\p{Cc}\p{Surrogate}]/u;
const JSON_STRING_PREFIX = '\\"';

export function toCell(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (typeof value !== "string") return JSON.stringify(value);
  if (NEEDS_JSON_ENCODING.test(value)) return `\\${JSON.stringify(value)}`;
  return NEEDS_ESCAPE_PREFIX.test(value) ? ESCAPE_PREFIX + value : value;
}

/** Returns NaN, which no field's schema accepts, if `cell` is invalid for `cellType`. */
export function parseCell(cell: string, cellType: CellType): unknown {
  if (cellType === "text" && cell.startsWith(JSON_STRING_PREFIX)) return parseJson(cell.slice(1));
  const text = cell.startsWith(ESCAPE_PREFIX) ? cell.slice(1) : cell;
  if (cellType === "text") return cell === "" ? undefined : text;
  const trimmedText = text.trim();
  if (trimmedText === "") return undefined;
  if (cellType === "number") return parseNumber(trimmedText);
  // Spreadsheets save booleans in upper case.
  return parseJson(/^(?:true|false)$/i.test(trimmedText) ? trimmedText.toLowerCase() : trimmedText);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return NaN;
  }
}
