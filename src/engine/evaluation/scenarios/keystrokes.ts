/** Functions that select and generate the keystrokes of a scenario's document. */
import { pairs, range } from "d3-array";
import { findUsKey, isKeyName } from "../../keystrokes/layout.js";
import type { Keystroke, Typing } from "../../keystrokes/types.js";
import type { Random } from "../../math/random.js";
import { concatenateKeystrokes } from "../samples.js";

export const ESSAY_KEYSTROKE_COUNT = 1500;

const CARET_KEY_PATTERN = /^(Arrow|Page|Home$|End$|Delete$)/;

/** A longer latency between two presses of one key is a pause. */
const MAX_TAP_LATENCY_MS = 500;
/** For a session in which no key is pressed twice in a row. */
const DEFAULT_TAP = { latencyMs: 180, holdMs: 80 };

/** The keystrokes of `session` on one clock, for a caret that stays at the end of the text. */
export function toAppendOnlyKeystrokes({ keystrokes }: Typing): Keystroke[] {
  const runs: Keystroke[][] = [];
  for (const keystroke of keystrokes) {
    if (!keystroke.follows || runs.length === 0) runs.push([]);
    if (!hasUnknownEffect(keystroke)) runs[runs.length - 1].push(keystroke);
  }
  return concatenateKeystrokes(runs);
}

/** A corpus doesn't show what a navigation key, a shortcut or a key of an input method did to the text. */
function hasUnknownEffect({ code, modifiers = [], isComposed }: Keystroke): boolean {
  const isShortcut = modifiers.some((modifier) => modifier !== "SHIFT" && modifier !== "CAPS_LOCK");
  return CARET_KEY_PATTERN.test(code) || isShortcut || isComposed === true;
}

export function selectEssay(keystrokes: readonly Keystroke[]): Keystroke[] {
  return keystrokes.slice(0, ESSAY_KEYSTROKE_COUNT);
}

/** The last piece may be shorter than `pieceLength`. */
export function splitIntoPieces(keystrokes: readonly Keystroke[], pieceLength: number): Keystroke[][] {
  return range(0, keystrokes.length, pieceLength).map((start) => keystrokes.slice(start, start + pieceLength));
}

export function splitInHalf(keystrokes: readonly Keystroke[]): [Keystroke[], Keystroke[]] {
  const middle = Math.floor(keystrokes.length / 2);
  return [keystrokes.slice(0, middle), keystrokes.slice(middle)];
}

/** Removes each Backspace that would delete text from before `keystrokes`, and returns the length that they add. */
export function removeExcessBackspaces(keystrokes: readonly Keystroke[]): {
  keystrokes: Keystroke[];
  textLength: number;
} {
  let textLength = 0;
  const isolated = keystrokes.filter(({ code, character }) => {
    if (code === "Backspace" && textLength === 0) return false;
    textLength += code === "Backspace" ? -1 : (character?.length ?? 0);
    return true;
  });
  return { keystrokes: isolated, textLength };
}

/** Returns a function that presses `codes`, with timings drawn from the repeated presses of one key in `session`. */
export function createTapGenerator(
  session: readonly Keystroke[],
  random: Random,
): (codes: readonly string[]) => Keystroke[] {
  const taps = pairs(session).flatMap(([previous, { code, press, release }]) => {
    const latencyMs = press - previous.press;
    const isTap = code === previous.code && release !== null && latencyMs <= MAX_TAP_LATENCY_MS;
    return isTap ? [{ latencyMs, holdMs: release - press }] : [];
  });
  return (codes) => {
    let time = 0;
    return codes.map((code): Keystroke => {
      const { latencyMs, holdMs } = taps.length > 0 ? taps[random.drawInteger(taps.length)] : DEFAULT_TAP;
      const press = time;
      // A key can't be pressed again before its release.
      time += latencyMs > holdMs ? latencyMs : latencyMs + holdMs;
      const key = findUsKey(code)?.plain ?? code;
      const character = isKeyName(key) ? null : key;
      const role = code.startsWith("Key") ? "LETTER" : "BOUNDARY";
      return { code, character, role, press, release: press + holdMs, stream: 0, follows: true };
    });
  };
}

/** `count` repetitions of `codes`. */
export function repeatCodes(codes: readonly string[], count: number): string[] {
  return range(count).flatMap(() => codes);
}
