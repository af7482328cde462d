import { range } from "d3-array";
import { selectKeystrokes } from "../keystrokes/select-keystrokes.js";
import type { Keystroke } from "../keystrokes/types.js";
import { computeKeystrokeLogRatios, createProbe, type Profile } from "../likelihood/index.js";
import { findDefects } from "../quality/defects.js";
import { MIN_ENROLLED_KEYSTROKE_COUNT } from "../scoring/parameters.js";
import {
  CUSUM_THRESHOLD,
  DEFECT_CONTEXT_KEYSTROKE_COUNT,
  MAX_STEP_KEYSTROKE_COUNT,
  TRUST_CONTEXT_KEYSTROKE_COUNT,
} from "./parameters.js";
import { findSteadyHoldRuns } from "./steady-holds.js";

/** JSON-serializable, and contains no information about the typed text. */
export interface TrustState {
  /** From 1 (no evidence against the claimed user) to 0. */
  level: number;
  /** Becomes true when `level` reaches 0, and false when it returns to 1. */
  alarm: boolean;
  /** The number of keystrokes received. */
  keystrokeCount: number;
  /** The number of keystrokes that could be scored. */
  weighedCount: number;
}

export const INITIAL_TRUST_STATE: TrustState = { level: 1, alarm: false, keystrokeCount: 0, weighedCount: 0 };

/**
 * Page's CUSUM: each keystroke's log ratio is added to the level, which is capped at 1, so the detection delay does not
 * depend on how long the genuine user has typed. `preceding` must end with the `DEFECT_CONTEXT_KEYSTROKE_COUNT`
 * keystrokes before `newKeystrokes`.
 */
export function updateTrust(
  state: TrustState,
  newKeystrokes: readonly Keystroke[],
  profile: Profile,
  preceding: readonly Keystroke[] = [],
): TrustState {
  let { level, alarm, weighedCount } = state;
  for (const logRatio of computeLogRatios(newKeystrokes, profile, preceding)) {
    level = Math.min(1, Math.max(0, level + logRatio / CUSUM_THRESHOLD));
    alarm = level === 0 || (alarm && level < 1);
    weighedCount++;
  }
  return { level, alarm, keystrokeCount: state.keystrokeCount + newKeystrokes.length, weighedCount };
}

/** As for a verdict, a keystroke with a defect is skipped, and those around it are scored. */
function computeLogRatios(
  newKeystrokes: readonly Keystroke[],
  profile: Profile,
  preceding: readonly Keystroke[],
): number[] {
  if (profile.keystrokeCount < MIN_ENROLLED_KEYSTROKE_COUNT) return [];
  const keystrokes = [...preceding.slice(-DEFECT_CONTEXT_KEYSTROKE_COUNT), ...newKeystrokes];
  const defects = findDefects(keystrokes);
  const steadyMask = findSteadyHoldRuns(keystrokes);
  const isScorable = (index: number): boolean => !defects[index] && !steadyMask[index];
  const logRatios: number[] = [];
  const firstNewIndex = keystrokes.length - newKeystrokes.length;
  for (let start = firstNewIndex; start < keystrokes.length; start += MAX_STEP_KEYSTROKE_COUNT) {
    const end = Math.min(keystrokes.length, start + MAX_STEP_KEYSTROKE_COUNT);
    const indices = range(Math.max(0, start - TRUST_CONTEXT_KEYSTROKE_COUNT), end).filter(isScorable);
    const stepLogRatios = computeKeystrokeLogRatios(createProbe(selectKeystrokes(keystrokes, indices)), profile);
    // The model of a hold depends on the next key, so scoring lags one keystroke behind the input.
    logRatios.push(...stepLogRatios.filter((_, offset) => indices[offset] >= start - 1 && indices[offset] < end - 1));
  }
  return logRatios;
}
