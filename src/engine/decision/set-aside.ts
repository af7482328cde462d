import type { SubmittedTyping } from "../submitted-typing.js";
import { type Defect, DEFECTS } from "../types.js";
import { countKeystrokeCharacters } from "./coverage.js";
import { MIN_REPORTED_FRACTION, MIN_SET_ASIDE_KEYSTROKE_COUNT } from "./parameters.js";
import type { SetAsideRange } from "./types.js";

/** Returns the runs of keystrokes with one defect, except those that are as short as an injected letter or a few arrows. */
export function listSetAsideRanges(defects: readonly (Defect | null)[]): SetAsideRange[] {
  const ranges: SetAsideRange[] = [];
  for (let from = 0, to = 1; from < defects.length; to++) {
    if (to < defects.length && defects[to] === defects[from]) continue;
    const reason = defects[from];
    if (reason && to - from >= MIN_SET_ASIDE_KEYSTROKE_COUNT) ranges.push({ from, to, reason });
    from = to;
  }
  return ranges;
}

/**
 * Returns the defects that affect at least `MIN_REPORTED_FRACTION` of the typed characters, or of the keystrokes if
 * these typed nothing.
 */
export function listSignificantDefects(submitted: SubmittedTyping): Defect[] {
  const { defects } = submitted.probe;
  const composedCount = submitted.composition.originCounts.COMPOSED;
  const characterCounts = defects.map((_, index) => countKeystrokeCharacters(submitted, index));
  const hasCharacters = composedCount > 0 || characterCounts.some((count) => count > 0);
  const weights = new Map<Defect | null, number>();
  const addWeight = (defect: Defect | null, weight: number): unknown =>
    weights.set(defect, (weights.get(defect) ?? 0) + weight);
  defects.forEach((defect, index) => addWeight(defect, hasCharacters ? characterCounts[index] : 1));
  // A word that is swiped on a touch screen has no keystrokes either.
  addWeight(weights.get("TOUCH_KEYBOARD") ? "TOUCH_KEYBOARD" : "INPUT_METHOD", composedCount);
  const total = [...weights.values()].reduce((first, second) => first + second);
  return DEFECTS.filter((defect) => total > 0 && (weights.get(defect) ?? 0) >= MIN_REPORTED_FRACTION * total);
}
