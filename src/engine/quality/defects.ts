import type { Keystroke } from "../keystrokes/types.js";
import type { Defect } from "../types.js";
import { findCoarseClockKeys } from "./detectors/coarse-clock.js";
import { findConstantHolds, findJitteredHolds } from "./detectors/constant-holds.js";
import { findInputMethodKeys } from "./detectors/input-method.js";
import { findMaskedKeys } from "./detectors/masked-keys.js";
import { findNonProseKeys } from "./detectors/non-prose.js";
import { findScatteredShortHolds, findTouchKeys } from "./detectors/short-holds.js";

/** Returns the indices of the keystrokes that have one defect. */
export type Detector = (keystrokes: readonly Keystroke[]) => number[];

/**
 * The defects of the recording, as opposed to those of what was typed. The order decides the reason where two apply:
 * a coarse clock also makes most holds zero, and a touch keyboard is also an input method.
 */
export const RECORDING_DETECTORS: readonly [Defect, Detector][] = [
  ["MASKED_KEYS", findMaskedKeys],
  ["MACHINE_KEYS", findInjectedKeys],
  ["COARSE_CLOCK", findCoarseClockKeys],
  ["TOUCH_KEYBOARD", findTouchKeys],
  ["INPUT_METHOD", findInputMethodKeys],
  ["MACHINE_KEYS", findScatteredShortHolds],
  ["MACHINE_KEYS", findConstantHolds],
  ["MACHINE_KEYS", findJitteredHolds],
];

const ALL_DETECTORS: readonly [Defect, Detector][] = [...RECORDING_DETECTORS, ["NOT_PROSE", findNonProseKeys]];

/**
 * Returns the defect of each keystroke, or null if it can be scored. Each detector sees only the keystrokes that the
 * earlier ones left, so that one defect is evidence neither for nor against another.
 */
export function findDefects(keystrokes: readonly Keystroke[], detectors = ALL_DETECTORS): (Defect | null)[] {
  const defects = new Array<Defect | null>(keystrokes.length).fill(null);
  let remainingIndices = [...keystrokes.keys()];
  let remaining = keystrokes;
  for (const [defect, detect] of detectors) {
    const positions = detect(remaining);
    if (positions.length === 0) continue;
    for (const position of positions) defects[remainingIndices[position]] = defect;
    remainingIndices = remainingIndices.filter((index) => defects[index] === null);
    remaining = remainingIndices.map((index) => keystrokes[index]);
  }
  return defects;
}

function findInjectedKeys(keystrokes: readonly Keystroke[]): number[] {
  return [...keystrokes.keys()].filter((index) => keystrokes[index].isInjected);
}
