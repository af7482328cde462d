import { selectKeystrokes } from "../keystrokes/select-keystrokes.js";
import type { Keystroke, Typing } from "../keystrokes/types.js";
import type { Defect } from "../types.js";
import { findDefects, RECORDING_DETECTORS } from "./defects.js";
import { clearFrozenTimings } from "./frozen-page.js";
import { findLowEntropyRuns } from "./prose.js";

/** About half a sentence: few enough that a student who changes device soon sees that it has helped. */
const RECENT_KEYSTROKE_COUNT = 30;

export interface EnrollmentProgress {
  enrollableKeystrokeCount: number;
  /** The defect that most of the latest keystrokes have, or null. */
  latestDefect: Defect | null;
}

/**
 * Returns the keystrokes that a profile is fitted on: all but those that would distort it, and so cause false
 * mismatches for its user later. Navigation keys and digits stay, since they have their own offsets in a profile.
 */
export function selectEnrollableKeystrokes({ keystrokes }: Typing): Keystroke[] {
  const defects = findDefects(keystrokes, [...RECORDING_DETECTORS, ["NOT_PROSE", findLowEntropyKeys]]);
  const indices = [...defects.keys()].filter((index) => defects[index] === null);
  return clearFrozenTimings(selectKeystrokes(keystrokes, indices));
}

/** True if a profile would be fitted on most of `typing`. Injected keys are not typing, and don't count against it. */
export function isFitToEnroll(typing: Typing): boolean {
  const typedCount = typing.keystrokes.filter(({ isInjected }) => !isInjected).length;
  return 2 * selectEnrollableKeystrokes(typing).length >= typedCount;
}

export function assessEnrollmentProgress(typing: Typing): EnrollmentProgress {
  const recentDefects = findDefects(typing.keystrokes)
    .filter((_, index) => !typing.keystrokes[index].isInjected)
    .slice(-RECENT_KEYSTROKE_COUNT);
  const isMajority = (defect: Defect | null): boolean =>
    2 * recentDefects.filter((other) => other === defect).length > RECENT_KEYSTROKE_COUNT;
  return {
    enrollableKeystrokeCount: selectEnrollableKeystrokes(typing).length,
    latestDefect: recentDefects.find(isMajority) ?? null,
  };
}

function findLowEntropyKeys(keystrokes: readonly Keystroke[]): number[] {
  const mask = findLowEntropyRuns(keystrokes);
  return [...mask.keys()].filter((index) => mask[index]);
}
