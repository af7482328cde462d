import { findCodeByKeyCode, getCodeForKey, UNIDENTIFIED } from "../../../engine/keystrokes/layout.js";
import type { KeyEvent } from "../../../engine/keystrokes/types.js";
import type { TableOptions } from "../../types.js";
import { findCodeByKeyName } from "./key-names.js";

export type KeyIdentity = Pick<KeyEvent, "code" | "key" | "keyCode" | "modifiers">;

/** Replaces a blank or unknown key. The keystroke is kept, so that its neighbors don't appear to be consecutive. */
export const UNKNOWN_KEY: KeyIdentity = { code: UNIDENTIFIED };
export const UNKNOWN_KEY_CATEGORY = "key names that are blank or unknown (kept as unidentified keys)";

/** Matches browser names of keys that the US layout lacks, such as `IntlYen`, `AudioVolumeUp` and `F13`. */
const BROWSER_KEY_NAME = /^(?:[A-Z][a-z][A-Za-z0-9]{0,40}|OS(?:Left|Right)|F\d\d)$/;

/** These match pynput's `repr` of a character, an escaped character, a dead key and a virtual key code. */
const QUOTED_CHARACTER = /^u?(['"])(?:\\(?=\\))?(.)\1$/u;
const ESCAPED_CHARACTER = /^u?'\\(?:x([0-9a-f]{2})|u([0-9a-f]{4})|([tnr]))'$/;
const DEAD_KEY = /^\[(['"]).\1\]$/u;
const VIRTUAL_KEY_CODE = /^<(\d{1,3})>$/;

const WHOLE_NUMBER = /^\d{1,7}(?:[.,]0+)?$/;
const MAX_KEY_CODE = 255;
const MAX_CODE_POINT = 0x10ffff;
/** Ctrl+A to Ctrl+Z produce the control characters from 1 to this. */
const MAX_CONTROL_LETTER = 26;
const CODE_BY_CHARACTER_CODE = new Map([
  [10, "Enter"],
  [127, "Delete"],
]);
const CODE_BY_ESCAPE_LETTER: Record<string, string> = { t: "Tab", n: "Enter", r: "Enter" };

/** Parses a character, a key name or, if `keyCodes` is given, a number of that kind. Returns undefined otherwise. */
export function parseKey(cell: string, keyCodes?: TableOptions["keyCodes"]): KeyIdentity | undefined {
  if (/^ +$/.test(cell)) return { key: " " };
  if (/^(?:\t|\r?\n|\r)$/.test(cell)) return { code: cell === "\t" ? "Tab" : "Enter" };
  const text = cell.trim().normalize("NFC").replace(QUOTED_CHARACTER, "$2");
  if (keyCodes && WHOLE_NUMBER.test(text)) return parseKeyNumber(parseInt(text), keyCodes);
  if ([...text].length === 1) return { key: text };
  if (/^(?:key\.)?alt[ _]?gr(?:aph)?$/i.test(text)) return { key: "AltGraph" };
  if (WHOLE_NUMBER.test(text)) return undefined;
  const code = findCodeByKeyName(text);
  if (code !== undefined) return { code };
  if (!BROWSER_KEY_NAME.test(text)) return parsePynputKey(text);
  return text === "Dead" || text === "Process" || getCodeForKey(text) !== text ? { key: text } : { code: text };
}

export function isNumericKey(cell: string): boolean {
  return WHOLE_NUMBER.test(cell.trim());
}

function parseKeyNumber(value: number, keyCodes: TableOptions["keyCodes"]): KeyIdentity | undefined {
  if (keyCodes === "browser") {
    // The engine would discard an event whose only identity is `keyCode` 0.
    return value > 0 && value <= MAX_KEY_CODE ? { keyCode: value } : undefined;
  }
  const character = value <= MAX_CODE_POINT ? String.fromCodePoint(value) : "\0";
  if (/\P{C}/u.test(character)) return { key: character };
  // Loggers of character codes write Backspace, Shift and the like as browsers do.
  const code = CODE_BY_CHARACTER_CODE.get(value) ?? (value < 32 ? findCodeByKeyCode(value) : undefined);
  return code === undefined ? undefined : { code };
}

function parsePynputKey(text: string): KeyIdentity | undefined {
  if (DEAD_KEY.test(text)) return { key: "Dead" };
  const code = findCodeByKeyCode(Number(VIRTUAL_KEY_CODE.exec(text)?.[1]));
  if (code !== undefined) return { code };
  const [isEscaped, byteDigits, unitDigits, escapeLetter] = ESCAPED_CHARACTER.exec(text) ?? [];
  if (!isEscaped) return undefined;
  if (escapeLetter) return { code: CODE_BY_ESCAPE_LETTER[escapeLetter] };
  const value = parseInt(byteDigits ?? unitDigits, 16);
  if (value >= 1 && value <= MAX_CONTROL_LETTER) return { code: `Key${String.fromCharCode(64 + value)}` };
  return value >= 32 ? parseKeyNumber(value, "ascii") : undefined;
}
