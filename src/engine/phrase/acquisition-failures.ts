import type { QualityReport } from "../keystrokes/types.js";
import { MAX_CLOCK_STEP_MS, MIN_HOLD_MS } from "../quality/parameters.js";
import { PRIVACY_CLOCK } from "./parameters.js";
import type { PhraseReason } from "./reasons.js";
import type { PhraseSample } from "./sample.js";

/** The largest fraction of keystrokes that may lack a key or a hold time. */
const MAX_UNUSABLE_FRACTION = 0.15;
/** With a fine clock, 1 timing in 50 falls on a multiple of `PRIVACY_CLOCK.stepMs` by chance. */
const MIN_QUANTIZED_TIMING_COUNT = 5;

/** Returns the recording defect that excludes a sample from both verification and enrollment, or null. */
export function findPhraseAcquisitionFailure(sample: PhraseSample, quality: QualityReport | null): PhraseReason | null {
  if ((quality?.clockStep ?? 0) > MAX_CLOCK_STEP_MS || isQuantizedByPrivacyClock(sample)) return "COARSE_CLOCK";
  return countTouchKeystrokes(sample, quality) > MAX_UNUSABLE_FRACTION * sample.holds.length ? "TOUCH_KEYBOARD" : null;
}

/** Complements `quality.clockStep`, which `repair` cannot detect from the few intervals of a short phrase. */
function isQuantizedByPrivacyClock({ holds, latencies }: PhraseSample): boolean {
  const { stepMs, toleranceMs } = PRIVACY_CLOCK;
  const knownTimings = [...holds, ...latencies].filter((timing) => timing !== null);
  const isQuantized = (timing: number): boolean =>
    Math.abs(timing - Math.round(timing / stepMs) * stepMs) <= toleranceMs;
  return knownTimings.length >= MIN_QUANTIZED_TIMING_COUNT && knownTimings.every(isQuantized);
}

/** A null hold alone does not indicate a touch keyboard: submitting a form often loses the last releases. */
function countTouchKeystrokes({ holds }: PhraseSample, quality: QualityReport | null): number {
  const shortHoldCount = holds.filter((hold) => hold !== null && hold < MIN_HOLD_MS).length;
  if (quality === null) return shortHoldCount;
  // `repair` turns a zero hold into null. `quality.zeroHolds` also counts modifiers, for which some loggers write no
  // holds, so it is capped at the number of null holds.
  const zeroHoldCount = Math.min(quality.zeroHolds, holds.filter((hold) => hold === null).length);
  return shortHoldCount + zeroHoldCount + quality.unidentifiedPresses;
}
