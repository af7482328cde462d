// Folding maps each character to the ID of the physical key that types it. Comparing folded texts ignores differences
// that editors and clients introduce: case, accents, curly quotes, line endings, and the layout of a `code`-only event.
import { getCodeForKey } from "../keystrokes/layout.js";

const BLANK = 0;

/** White space, control and format characters, combining accents, and low surrogates. */
const BLANK_PATTERN = /[\s\p{Cc}\p{Cf}]|[\u0300-\u036f]|[\udc00-\udfff]/u;

/** Typographic characters that editors substitute, each with the character that was typed. */
const PLAIN_FORMS = [
  [/[‘’‚“”„«»]/, "'"],
  [/[‐‑–—−]/, "-"],
  [/…/, "."],
  [/[đĐ]/, "d"],
] as const;

/** Keys whose letters are swapped between QWERTY, AZERTY and QWERTZ share an ID. */
const EQUIVALENT_CODES = new Map([
  ["KeyQ", "KeyA"],
  ["KeyW", "KeyZ"],
  ["KeyY", "KeyZ"],
  ["Semicolon", "KeyM"],
]);

const keyIdByCode = new Map<string, number>();
/** A lazily filled cache, with -1 for the entries not yet computed. */
const keyIdByCodeUnit = new Int32Array(2 ** 16).fill(-1);

export function foldCodeUnit(codeUnit: number): number {
  if (keyIdByCodeUnit[codeUnit] < 0) keyIdByCodeUnit[codeUnit] = assignKeyId(String.fromCharCode(codeUnit));
  return keyIdByCodeUnit[codeUnit];
}

export function isBlank(codeUnit: number): boolean {
  return foldCodeUnit(codeUnit) === BLANK;
}

export function isBlankText(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (!isBlank(text.charCodeAt(index))) return false;
  return true;
}

/** The key IDs of the code units of `text`, omitting blanks. */
export function foldText(text: string): number[] {
  return mapVisibleCodeUnits(text, (index) => foldCodeUnit(text.charCodeAt(index)));
}

/** Maps the index of each non-blank code unit. The result is allocated once, since growing it would triple its memory. */
export function mapVisibleCodeUnits(text: string, getValue: (index: number) => number): number[] {
  const values = new Array<number>(text.length);
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    if (!isBlank(text.charCodeAt(index))) values[length++] = getValue(index);
  }
  values.length = length;
  return values;
}

function assignKeyId(character: string): number {
  if (BLANK_PATTERN.test(character)) return BLANK;
  const code = getCodeForKey(PLAIN_FORMS.find(([forms]) => forms.test(character))?.[1] ?? character);
  const canonicalCode = EQUIVALENT_CODES.get(code) ?? code;
  const keyId = keyIdByCode.get(canonicalCode) ?? keyIdByCode.size + 1;
  keyIdByCode.set(canonicalCode, keyId);
  return keyId;
}
