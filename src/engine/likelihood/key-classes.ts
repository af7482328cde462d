// Groups physical keys into the classes that the model distinguishes. A class is a small integer, used as an array
// index. Fingers follow standard touch typing. They only pool similar keys, since each typist's offsets are fitted.

/** The eight fingers from left to right, then the keys that form groups of their own. */
const CLASSES_BY_FINGER = [
  ["KeyQ", "KeyA", "KeyZ"],
  ["KeyW", "KeyS", "KeyX"],
  ["KeyE", "KeyD", "KeyC"],
  ["KeyR", "KeyF", "KeyV", "KeyT", "KeyG", "KeyB"],
  ["KeyY", "KeyH", "KeyN", "KeyU", "KeyJ", "KeyM"],
  ["KeyI", "KeyK", "Comma"],
  ["KeyO", "KeyL", "Period"],
  ["KeyP", "Semicolon", "Quote", "Bracket"],
  ["Space"],
  ["Backspace"],
  ["Shift"],
  ["Enter", "CapsLock", "Digit", "Arrow", "Modifier", "Other"],
  ["None"],
];

/** The zones are left hand, right hand, Space, Backspace, Shift, other keys, and no key. */
const ZONE_BY_FINGER = [0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 4, 5, 6];

const CLASS_NAMES = CLASSES_BY_FINGER.flat();

export const KEY_CLASS_COUNT = CLASS_NAMES.length;
export const FINGER_COUNT = CLASSES_BY_FINGER.length;
export const ZONE_COUNT = new Set(ZONE_BY_FINGER).size;

export const FINGER_BY_KEY_CLASS = Uint8Array.from(
  CLASSES_BY_FINGER.flatMap((names, finger) => names.map(() => finger)),
);
export const ZONE_BY_KEY_CLASS = FINGER_BY_KEY_CLASS.map((finger) => ZONE_BY_FINGER[finger]);
export const IS_LETTER_CLASS = CLASS_NAMES.map((name) => name.startsWith("Key"));

/** The class of a missing neighbor, as before the first keystroke after a pause. */
export const NO_KEY_CLASS = CLASS_NAMES.indexOf("None");
export const SHIFT_CLASS = CLASS_NAMES.indexOf("Shift");
export const CAPS_LOCK_CLASS = CLASS_NAMES.indexOf("CapsLock");
export const MODIFIER_CLASS = CLASS_NAMES.indexOf("Modifier");
const OTHER_CLASS = CLASS_NAMES.indexOf("Other");

const CODES_BY_SHARED_CLASS = {
  Shift: ["ShiftLeft", "ShiftRight"],
  Modifier: ["ControlLeft", "ControlRight", "AltLeft", "AltRight", "MetaLeft", "MetaRight"],
  Arrow: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
  Digit: [..."0123456789"].map((digit) => `Digit${digit}`),
  Bracket: ["BracketLeft", "BracketRight", "Backslash", "Slash", "Minus", "Equal"],
};

const CLASS_BY_CODE = new Map([
  ...CLASS_NAMES.slice(0, NO_KEY_CLASS).map((name, index) => [name, index] as const),
  ...Object.entries(CODES_BY_SHARED_CLASS).flatMap(([name, codes]) =>
    codes.map((code) => [code, CLASS_NAMES.indexOf(name)] as const),
  ),
]);

export function getKeyClass(code: string): number {
  return CLASS_BY_CODE.get(code) ?? OTHER_CLASS;
}
