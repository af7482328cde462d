// The standard US layout, used to infer whichever of `code`, `key` and `keyCode` an event omits.

interface LayoutKey {
  code: string;
  keyCode: number;
  /** A browser's `key`, without and with Shift. */
  plain: string;
  shifted: string;
}

/** The `code` of a press whose events don't identify the key. */
export const UNIDENTIFIED = "Unidentified";

/** A `code` with this prefix belongs to a letter that a corpus has replaced with a placeholder, to hide the text. */
export const MASKED_CODE_PREFIX = "Masked";

function createLayoutKey(code: string, keyCode: number, plain = code, shifted = plain): LayoutKey {
  return { code, keyCode, plain, shifted };
}

/** If several entries share a `key` or a `keyCode`, a lookup returns the first. */
const US_KEYS: readonly LayoutKey[] = [
  ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((letter, index) =>
    createLayoutKey(`Key${letter}`, 65 + index, letter.toLowerCase(), letter),
  ),
  ...[...")!@#$%^&*("].map((symbol, digit) => createLayoutKey(`Digit${digit}`, 48 + digit, `${digit}`, symbol)),
  createLayoutKey("Space", 32, " "),
  createLayoutKey("Semicolon", 186, ";", ":"),
  createLayoutKey("Equal", 187, "=", "+"),
  createLayoutKey("Comma", 188, ",", "<"),
  createLayoutKey("Minus", 189, "-", "_"),
  createLayoutKey("Period", 190, ".", ">"),
  createLayoutKey("Slash", 191, "/", "?"),
  createLayoutKey("Backquote", 192, "`", "~"),
  createLayoutKey("BracketLeft", 219, "[", "{"),
  createLayoutKey("Backslash", 220, "\\", "|"),
  createLayoutKey("BracketRight", 221, "]", "}"),
  createLayoutKey("Quote", 222, "'", '"'),
  createLayoutKey("IntlBackslash", 226, "\\", "|"),
  createLayoutKey("Backspace", 8),
  createLayoutKey("Tab", 9),
  createLayoutKey("Enter", 13),
  createLayoutKey("ShiftLeft", 16, "Shift"),
  createLayoutKey("ShiftRight", 16, "Shift"),
  createLayoutKey("ControlLeft", 17, "Control"),
  createLayoutKey("ControlRight", 17, "Control"),
  createLayoutKey("AltLeft", 18, "Alt"),
  createLayoutKey("AltRight", 18, "Alt"),
  createLayoutKey("MetaLeft", 91, "Meta"),
  createLayoutKey("MetaRight", 92, "Meta"),
  createLayoutKey("ContextMenu", 93),
  createLayoutKey("Pause", 19),
  createLayoutKey("CapsLock", 20),
  createLayoutKey("Escape", 27),
  ...["PageUp", "PageDown", "End", "Home", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"].map((code, index) =>
    createLayoutKey(code, 33 + index),
  ),
  createLayoutKey("Insert", 45),
  createLayoutKey("Delete", 46),
  ...[..."0123456789"].map((digit, index) => createLayoutKey(`Numpad${digit}`, 96 + index, digit)),
  createLayoutKey("NumpadMultiply", 106, "*"),
  createLayoutKey("NumpadAdd", 107, "+"),
  createLayoutKey("NumpadSubtract", 109, "-"),
  createLayoutKey("NumpadDecimal", 110, "."),
  createLayoutKey("NumpadDivide", 111, "/"),
  createLayoutKey("NumpadEnter", 13, "Enter"),
  ...Array.from({ length: 12 }, (_, index) => createLayoutKey(`F${index + 1}`, 112 + index)),
  createLayoutKey("NumLock", 144),
  createLayoutKey("ScrollLock", 145),
];

/** The key codes specific to Firefox, and those of Windows for the left and right modifiers. */
const OTHER_KEY_CODES: readonly [number, string][] = [
  [59, "Semicolon"],
  [61, "Equal"],
  [173, "Minus"],
  [224, "MetaLeft"],
  [225, "AltRight"],
  [160, "ShiftLeft"],
  [161, "ShiftRight"],
  [162, "ControlLeft"],
  [163, "ControlRight"],
  [164, "AltLeft"],
  [165, "AltRight"],
];

/** The standard Russian and Greek layouts: the letters, and the US characters on the same keys. */
const OTHER_ALPHABETS = [
  ["ёйцукенгшщзхъфывапролджэячсмитьбю", "`qwertyuiop[]asdfghjkl;'zxcvbnm,."],
  ["ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"],
];

const US_KEY_BY_CODE = new Map(US_KEYS.map((key) => [key.code, key]));
const CODE_BY_LOWER_CASE = new Map(US_KEYS.map(({ code }) => [code.toLowerCase(), code]));
const CODE_BY_KEY_CODE = new Map(OTHER_KEY_CODES);
const CODE_BY_KEY = new Map([
  ["AltGraph", "AltRight"],
  ["\n", "Enter"],
  ["\t", "Tab"],
]);
for (const { code, keyCode, plain, shifted } of US_KEYS.toReversed()) {
  CODE_BY_KEY_CODE.set(keyCode, code);
  CODE_BY_KEY.set(plain, code).set(shifted, code);
}
for (const [letters, usCharacters] of OTHER_ALPHABETS) {
  [...letters].forEach((letter, index) => CODE_BY_KEY.set(letter, getCodeForKey(usCharacters[index])));
}

export function findUsKey(code: string): LayoutKey | undefined {
  return US_KEY_BY_CODE.get(code);
}

/** The `code` that equals `name`, ignoring case. */
export function findCodeByName(name: string): string | undefined {
  return CODE_BY_LOWER_CASE.get(name.toLowerCase());
}

export function findCodeByKeyCode(keyCode: number): string | undefined {
  return CODE_BY_KEY_CODE.get(keyCode);
}

/** Whether a `key` is a name, such as `Enter` or `F1`, rather than the text that was typed. */
export function isKeyName(key: string): boolean {
  return key.length > 1 && /^[A-Za-z][A-Za-z0-9]+$/.test(key);
}

/**
 * The `code` of the physical key that types `key`, ignoring case and accents.
 * A character that is on no known layout gets a synthetic code, such as `Keyא`.
 */
export function getCodeForKey(key: string): string {
  const code = CODE_BY_KEY.get(key);
  if (code !== undefined) return code;
  if (isKeyName(key)) return key;
  const lowerCase = key.toLowerCase();
  return CODE_BY_KEY.get(lowerCase) ?? CODE_BY_KEY.get(lowerCase.normalize("NFD")[0]) ?? `Key${lowerCase}`;
}
