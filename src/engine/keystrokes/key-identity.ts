import { findCodeByKeyCode, getCodeForKey, UNIDENTIFIED } from "./layout.js";
import type { KeyEvent, Modifier } from "./types.js";

/** The `keyCode` of every key that an input method or a touch keyboard handles. */
const INPUT_METHOD_KEY_CODE = 229;

const MODIFIER_BY_CODE = new Map<string, Modifier>([
  ["ShiftLeft", "SHIFT"],
  ["ShiftRight", "SHIFT"],
  ["ControlLeft", "CONTROL"],
  ["ControlRight", "CONTROL"],
  ["AltLeft", "ALT"],
  ["AltRight", "ALT"],
  ["MetaLeft", "META"],
  ["MetaRight", "META"],
  ["OSLeft", "META"],
  ["OSRight", "META"],
  ["CapsLock", "CAPS_LOCK"],
]);

/** The `keyCode` of AltGr on Linux. */
const ALT_GRAPH_KEY_CODE = 225;

function getReportedCode({ code }: KeyEvent): string | undefined {
  return code === "" || code === UNIDENTIFIED ? undefined : code;
}

function getReportedKeyCode({ keyCode }: KeyEvent): number | undefined {
  return keyCode === 0 || keyCode === INPUT_METHOD_KEY_CODE ? undefined : keyCode;
}

/** The event's `key`, or undefined if it is absent or a placeholder. */
export function getReportedKey({ key }: KeyEvent): string | undefined {
  return key === "" || key === UNIDENTIFIED || key === "Process" ? undefined : key;
}

/** True if the event went through an input method. A touch keyboard's, which identifies no key at all, is excluded. */
export function isProcessedKey(event: KeyEvent): boolean {
  return (
    event.key === "Process" || (event.keyCode === INPUT_METHOD_KEY_CODE && resolvePhysicalKey(event) !== UNIDENTIFIED)
  );
}

/** True if `code`, `key` and `keyCode` are all empty, as in the events that autofill dispatches. */
export function isKeyless(event: KeyEvent): boolean {
  return !event.code && !event.key && !event.keyCode;
}

/** The event's `code` if it has one, otherwise the code inferred from `keyCode` or `key`. */
export function resolvePhysicalKey(event: KeyEvent): string {
  const code = getReportedCode(event) ?? findCodeByKeyCode(event.keyCode ?? 0);
  if (code !== undefined) return code;
  const key = getReportedKey(event);
  return key === undefined ? UNIDENTIFIED : getCodeForKey(key);
}

/** Compares the first of `code`, `keyCode` and `key` that both events report. A `key` is mapped to its code first. */
export function isSameKey(first: KeyEvent, second: KeyEvent): boolean {
  if (getReportedCode(first) && getReportedCode(second)) return first.code === second.code;
  if (getReportedKeyCode(first) && getReportedKeyCode(second)) return first.keyCode === second.keyCode;
  const firstKey = getReportedKey(first);
  const secondKey = getReportedKey(second);
  if (firstKey && secondKey) return getCodeForKey(firstKey) === getCodeForKey(secondKey);
  return resolvePhysicalKey(first) === resolvePhysicalKey(second);
}

/** The modifier that the event's key acts as, if any. `key` takes precedence over `code`, as users remap CapsLock. */
export function findModifier(event: KeyEvent, code: string): Modifier | undefined {
  if (event.key === "AltGraph" || event.keyCode === ALT_GRAPH_KEY_CODE) return "ALT_GRAPH";
  const key = getReportedKey(event);
  return MODIFIER_BY_CODE.get(key === undefined ? code : getCodeForKey(key));
}
