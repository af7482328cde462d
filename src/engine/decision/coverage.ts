import { sum } from "../math/statistics.js";
import type { SubmittedTyping } from "../submitted-typing.js";
import type { Passage, Verdict } from "../types.js";
import { MAX_INJECTED_RATIO } from "./parameters.js";
import type { Coverage } from "./types.js";

const CATEGORY_BY_VERDICT: Record<Verdict, keyof Coverage> = {
  MATCH: "verified",
  MISMATCH: "unlike",
  INCONCLUSIVE: "undecided",
  INSUFFICIENT_DATA: "undecided",
};

/** Returns null if there is no text. With keys alone, the fractions are of the text that the keys imply. */
export function computeCoverage(submitted: SubmittedTyping, passages: readonly Passage[]): Coverage | null {
  const origins = submitted.composition.originCounts;
  const counts: Coverage = {
    verified: 0,
    unlike: 0,
    undecided: 0,
    uncheckable: origins.COMPOSED + origins.CORRECTED,
    pasted: origins.PASTED + origins.DROPPED,
    declined: origins.DECLINED,
    unrecorded: origins.UNRECORDED + origins.DICTATED + origins.UNAVAILABLE,
  };
  for (const passage of passages) {
    const { checkableCount, uncheckableCount } = countPassageCharacters(submitted, passage);
    counts[CATEGORY_BY_VERDICT[passage.verdict]] += checkableCount;
    counts.uncheckable += uncheckableCount;
  }
  const total = sum(Object.values(counts));
  if (total === 0) return null;
  for (const category of Object.keys(counts) as (keyof Coverage)[]) counts[category] /= total;
  return counts;
}

/**
 * An input method such as Unikey replaces a typed letter with an injected one. Injected characters therefore count as
 * checkable, up to `MAX_INJECTED_RATIO` of those that have usable keystrokes.
 */
function countPassageCharacters(
  submitted: SubmittedTyping,
  { from, to }: Passage,
): { checkableCount: number; uncheckableCount: number } {
  let [usableCount, injectedCount, defectiveCount] = [0, 0, 0];
  for (let index = from; index < to; index++) {
    const characterCount = countKeystrokeCharacters(submitted, index);
    if (submitted.typing.keystrokes[index].isInjected) injectedCount += characterCount;
    else if (submitted.probe.defects[index]) defectiveCount += characterCount;
    else usableCount += characterCount;
  }
  const creditedCount = Math.min(injectedCount, MAX_INJECTED_RATIO * usableCount);
  return {
    checkableCount: usableCount + creditedCount,
    uncheckableCount: defectiveCount + injectedCount - creditedCount,
  };
}

/** With keys alone, a key that a touch keyboard or an input method hides is taken to have typed one character. */
export function countKeystrokeCharacters(
  { typing, composition, probe, isTextKnown }: SubmittedTyping,
  index: number,
): number {
  const defect = probe.defects[index];
  const isHidden =
    typing.keystrokes[index].character === null && (defect === "TOUCH_KEYBOARD" || defect === "INPUT_METHOD");
  return !isTextKnown && isHidden ? 1 : composition.characterCounts[index];
}
