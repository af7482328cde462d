import { selectKeystrokes } from "../keystrokes/select-keystrokes.js";
import type { Keystroke, Typing } from "../keystrokes/types.js";
import type { Defect } from "../types.js";
import { findDefects } from "./defects.js";
import { clearFrozenTimings } from "./frozen-page.js";
import { ProseSample } from "./prose-sample.js";

/** The typing in question, with all that is known of it independently of any claim. */
export interface AssessedProbe {
  typing: Typing;
  /** For each of `typing.keystrokes`, why it can't be scored, or null. */
  defects: (Defect | null)[];
  /** The keystrokes that are scored: those that are included and have no defect. */
  prose: ProseSample;
  /** For each keystroke of `prose`, its index in `typing.keystrokes`. */
  proseIndices: number[];
}

/** `includedMask` has 1 for each keystroke that may be scored. Defects are found on the whole typing regardless. */
export function assessQuality(typing: Typing, includedMask?: Uint8Array): AssessedProbe {
  const { keystrokes } = typing;
  const defects = findDefects(keystrokes);
  const proseIndices = [...defects.keys()].filter(
    (index) => !defects[index] && (!includedMask || includedMask[findOwnerIndex(keystrokes, index)]),
  );
  return createAssessedProbe(typing, defects, proseIndices);
}

/** Returns the part of `probe` from keystroke `from` (inclusive) to `to` (exclusive), with indices relative to `from`. */
export function sliceProbe({ typing, defects, proseIndices }: AssessedProbe, from: number, to: number): AssessedProbe {
  const indices = proseIndices.filter((index) => index >= from && index < to).map((index) => index - from);
  return createAssessedProbe(sliceTyping(typing, from, to), defects.slice(from, to), indices);
}

/** Returns the keystrokes from index `from` (inclusive) to `to` (exclusive), with the whole typing's quality report. */
export function sliceTyping({ keystrokes, quality }: Typing, from: number, to: number): Typing {
  return { keystrokes: keystrokes.slice(from, to), quality };
}

/** A swallowed key has no character in the text, so it is included with the keystroke before it, which it modified. */
function findOwnerIndex(keystrokes: readonly Keystroke[], index: number): number {
  return keystrokes[index].isSwallowed && index > 0 ? index - 1 : index;
}

function createAssessedProbe(typing: Typing, defects: (Defect | null)[], proseIndices: number[]): AssessedProbe {
  const prose = new ProseSample(clearFrozenTimings(selectKeystrokes(typing.keystrokes, proseIndices)));
  return { typing, defects, prose, proseIndices };
}
