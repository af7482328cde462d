import { getReportedKey } from "./key-identity.js";
import { findUsKey, isKeyName } from "./layout.js";
import { ModifierTracker } from "./modifiers.js";
import type { Press } from "./pairing.js";
import type { Keystroke, Modifier, QualityReport } from "./types.js";

export const DEAD_KEY = "Dead";

/** Includes combining marks, because Indic scripts and Thai type their vowels as marks. */
const LETTER_PATTERN = /^[\p{L}\p{M}]+$/u;

/** Characters that need no Alt. One that is reported while Alt is held indicates a shortcut, not AltGr. */
const BASE_CHARACTER_PATTERN = /^[A-Za-z0-9 \n]$/;

/** Converts each press to a keystroke with its `character` and `role`. Counts shortcuts and AltGr in `quality`. */
export function resolveCharacters(presses: readonly Press[], streamIndex: number, quality: QualityReport): Keystroke[] {
  const tracker = new ModifierTracker();
  const keystrokes: Keystroke[] = [];
  // The index of the first modifier pressed since the last non-modifier key.
  let chordStart = 0;
  for (const press of presses) {
    const keystroke = createBoundaryKeystroke(press, streamIndex, keystrokes.length > 0);
    keystrokes.push(keystroke);
    if (press.repeatCount > 0) keystroke.repeatCount = press.repeatCount;
    if (press.modifier) {
      tracker.pressModifier(press);
      if (press.modifier === "SHIFT" || press.modifier === "CAPS_LOCK") keystroke.role = "SKIPPED";
      // Windows sends a Control press just before AltGr.
      if (press.modifier === "ALT_GRAPH") markSkipped(keystrokes.slice(Math.max(chordStart, keystrokes.length - 2)));
      continue;
    }

    const modifiers = tracker.pressKey(press);
    const character = resolveCharacter(press, modifiers);
    if (isAltGraphCharacter(press, character, modifiers)) {
      quality.altGraphCharacters++;
      markSkipped(keystrokes.slice(chordStart, -1));
      setCharacter(keystroke, press, character);
    } else if (isShortcut(modifiers)) quality.shortcuts++;
    else setCharacter(keystroke, press, character);
    if (keystroke.character === null && modifiers.length > 0) keystroke.modifiers = modifiers;
    chordStart = keystrokes.length;
  }
  return keystrokes;
}

function createBoundaryKeystroke({ code, down, up }: Press, stream: number, follows: boolean): Keystroke {
  const release = up && up.time > down.time ? up.time : null;
  const keystroke: Keystroke = { code, character: null, role: "BOUNDARY", press: down.time, release, stream, follows };
  if (up && release === null) keystroke.hasZeroHold = true;
  return keystroke;
}

function markSkipped(keystrokes: readonly Keystroke[]): void {
  for (const keystroke of keystrokes) keystroke.role = "SKIPPED";
}

function setCharacter(keystroke: Keystroke, press: Press, character: string | null): void {
  keystroke.character = character;
  if (press.down.key === DEAD_KEY) keystroke.role = "SKIPPED";
  else if (character !== null && LETTER_PATTERN.test(character)) keystroke.role = "LETTER";
}

function resolveCharacter(press: Press, modifiers: readonly Modifier[]): string | null {
  const key = getReportedKey(press.down) ?? inferKeyFromKeyUp(press) ?? inferKeyFromUsLayout(press.code, modifiers);
  if (key === "Enter") return "\n";
  if (key === undefined || isKeyName(key)) return null;
  return key.length === 1 ? key : key.normalize("NFC");
}

/** A keyup shows that a `Process` key is on another layout. Its case is less reliable than the keydown's modifiers. */
function inferKeyFromKeyUp({ code, up, isProcessed }: Press): string | undefined {
  const key = isProcessed && up ? getReportedKey(up) : undefined;
  const usKey = key === undefined ? undefined : findUsKey(code);
  return key === usKey?.plain || key === usKey?.shifted ? undefined : key;
}

function inferKeyFromUsLayout(code: string, modifiers: readonly Modifier[]): string | undefined {
  const layoutKey = findUsKey(code);
  if (modifiers.length === 0) return layoutKey?.plain;
  const isCapsLocked = modifiers.includes("CAPS_LOCK") && code.startsWith("Key");
  return modifiers.includes("SHIFT") !== isCapsLocked ? layoutKey?.shifted : layoutKey?.plain;
}

/** AltGr is reported as AltGraph, as Control with Alt (Windows), or as Alt alone (Option on macOS). */
function isAltGraphCharacter({ down }: Press, character: string | null, modifiers: readonly Modifier[]): boolean {
  if (modifiers.length === 0 || modifiers.includes("META")) return false;
  if (character === null && down.key !== DEAD_KEY) return false;
  if (modifiers.includes("ALT_GRAPH")) return true;
  if (!modifiers.includes("ALT")) return false;
  if (getReportedKey(down) === undefined) return modifiers.includes("CONTROL");
  return !BASE_CHARACTER_PATTERN.test(character ?? "");
}

function isShortcut(modifiers: readonly Modifier[]): boolean {
  return modifiers.some((modifier) => modifier === "CONTROL" || modifier === "ALT" || modifier === "META");
}
