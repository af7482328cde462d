import { selectKeystrokes } from "../keystrokes/select-keystrokes.js";

import { fitProfile, type Profile } from "../likelihood/index.js";
import type { AssessedProbe } from "../quality/assess-quality.js";
import { ProseSample } from "../quality/prose-sample.js";
import type { Passage } from "../types.js";
import { type CapitalizationHabit, measureCapitalizationHabit } from "./capitalization-habit.js";
import { SAMPLE_KEYSTROKE_COUNT } from "./parameters.js";

type KeystrokeRange = Pick<Passage, "from" | "to">;

export type UnusableReason = "TOO_LITTLE_TYPING" | "UNCHECKABLE";

/** A part of a session that is taken to have one typist. It serves both as a probe and as an enrollment. */
export interface SessionSample {
  ranges: KeystrokeRange[];
  /** True if `ranges` are passages with the verdict MISMATCH. */
  isMismatch: boolean;
  /** The first `SAMPLE_KEYSTROKE_COUNT.max` scorable keystrokes in `ranges`. */
  prose: ProseSample;
  /** Fitted on `prose`. */
  profile: Profile;
  habit: CapitalizationHabit | null;
}

export interface UserSample extends SessionSample {
  /** Identifies the user who submitted it. */
  userId: number;
}

/**
 * Splits a session into its MISMATCH passages and the rest, since each may have a different typist. A part with fewer
 * than `SAMPLE_KEYSTROKE_COUNT.min` scorable keystrokes is omitted. `passages` is empty for a session without a result.
 */
export function extractSamples(
  probe: AssessedProbe,
  passages: readonly Pick<Passage, "from" | "to" | "verdict">[],
): SessionSample[] {
  const { length } = probe.typing.keystrokes;
  const mismatched: KeystrokeRange[] = [];
  const others: KeystrokeRange[] = [];
  let from = 0;
  for (const [index, { verdict, to }] of passages.entries()) {
    const isMismatch = verdict === "MISMATCH";
    const isLast = index === passages.length - 1;
    if (!isLast && isMismatch === (passages[index + 1].verdict === "MISMATCH")) continue;
    // A stored result can precede a late batch, so the last range extends to the end of the session.
    const end = isLast ? length : Math.min(to, length);
    (isMismatch ? mismatched : others).push({ from, to: end });
    from = end;
  }
  if (passages.length === 0) others.push({ from: 0, to: length });
  return [mismatched, others].flatMap((ranges) => {
    const indices = selectSampleIndices(probe, ranges);
    if (indices.length < SAMPLE_KEYSTROKE_COUNT.min) return [];
    const keystrokes = selectKeystrokes(probe.typing.keystrokes, indices);
    const prose = keystrokes.length === probe.prose.length ? probe.prose : new ProseSample(keystrokes);
    const habit = measureCapitalizationHabit(probe.typing.keystrokes, indices);
    return [{ ranges, isMismatch: ranges === mismatched, prose, profile: fitProfile([keystrokes]), habit }];
  });
}

function selectSampleIndices({ typing, proseIndices }: AssessedProbe, ranges: readonly KeystrokeRange[]): number[] {
  const mask = new Uint8Array(typing.keystrokes.length);
  for (const { from, to } of ranges) mask.fill(1, from, to);
  return proseIndices.filter((index) => mask[index]).slice(0, SAMPLE_KEYSTROKE_COUNT.max);
}

/** Why `extractSamples` returned nothing. */
export function explainMissingSamples({ defects }: AssessedProbe): UnusableReason {
  const defectCount = defects.filter((defect) => defect !== null).length;
  return defectCount > defects.length / 2 ? "UNCHECKABLE" : "TOO_LITTLE_TYPING";
}
