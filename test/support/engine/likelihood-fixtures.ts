// All of this typing is simulated, so tests that use it check behavior and are no evidence of accuracy.
import { createProbe, scoreProfiles } from "../../../src/engine/likelihood/index.js";
import { simulateSession } from "../simulated-profiles.js";

/** The seeds of the enrolled typists. */
export const TYPISTS = Array.from({ length: 12 }, (_, index) => index + 1);

export const simulateKeystrokes = (typist, day, characterCount = 900) =>
  simulateSession(typist, day, characterCount).keystrokes;

export const scoreKeystrokes = (keystrokes, profile) => scoreProfiles(createProbe(keystrokes), [profile])[0];

export const extendHolds = (keystrokes, extraMs) =>
  keystrokes.map((keystroke) => ({ ...keystroke, release: keystroke.release + extraMs }));

export const moveToStream = (keystrokes, stream) =>
  keystrokes.map((keystroke, index) => ({ ...keystroke, stream, follows: index > 0 }));

export const addDelay = (keystrokes, delayMs) =>
  keystrokes.map((keystroke) => ({
    ...keystroke,
    press: keystroke.press + delayMs,
    release: keystroke.release + delayMs,
  }));

export const mapCodes = (keystrokes, mapCode) =>
  keystrokes.map((keystroke) => ({ ...keystroke, code: mapCode(keystroke.code) }));

/** Applies ROT13 to the code of a letter key. */
export const rotateLetter = (code) =>
  code.replace(/^Key(.)/, (_, letter) => `Key${"NOPQRSTUVWXYZABCDEFGHIJKLM"[parseInt(letter, 36) - 10]}`);
