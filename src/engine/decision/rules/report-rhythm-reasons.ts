import { computeSittingDistance, type Profile } from "../../likelihood/index.js";
import type { ProseSample } from "../../quality/prose-sample.js";
import {
  KEYBOARD_CHANGE_HOLD_SHIFT,
  MIN_ENROLLED_KEYSTROKE_COUNT,
  RECOMMENDED_ENROLLED_KEYSTROKE_COUNT,
  RECOMMENDED_PROBE_KEYSTROKE_COUNT,
} from "../../scoring/parameters.js";
import type { ReasonCode } from "../../types.js";
import { listSignificantDefects } from "../set-aside.js";
import type { Decision, Evidence } from "../types.js";

/** The result says what was set aside, and why there is no score or what limits it. The verdict doesn't change. */
export function reportRhythmReasons(decision: Decision, evidence: Evidence): Decision {
  const { probe, profile } = evidence;
  const defects = listSignificantDefects(evidence);
  const isScored = profile !== null && decision.score !== null;
  const limitations = isScored
    ? listLimitations(decision, probe.prose, profile)
    : listCausesOfNoScore(probe.prose, profile);
  // If the recording hides the rhythm, that is the reason for too little usable typing.
  const isRhythmHidden = defects.some((defect) => defect !== "NOT_PROSE");
  const reported = limitations.filter((reason) => !isRhythmHidden || reason !== "TOO_LITTLE_TYPING");
  return { ...decision, reasons: [...decision.reasons, ...defects, ...reported] };
}

function listCausesOfNoScore(prose: ProseSample, profile: Profile | null): ReasonCode[] {
  const reasons: ReasonCode[] = prose.probe.observationCount === 0 ? ["TOO_LITTLE_TYPING"] : [];
  if (profile === null || profile.keystrokeCount === 0) reasons.push("NOT_ENROLLED");
  else if (profile.keystrokeCount < MIN_ENROLLED_KEYSTROKE_COUNT) reasons.push("TOO_LITTLE_ENROLLMENT");
  return reasons;
}

function listLimitations(decision: Decision, prose: ProseSample, profile: Profile): ReasonCode[] {
  const { verdict, passages } = decision;
  const reasons: ReasonCode[] = [];
  if (passages.length > 1) reasons.push("MIXED_PASSAGES");
  else if (verdict === "INCONCLUSIVE" && !decision.reasons.includes("UNEVEN_RHYTHM")) reasons.push("WEAK_EVIDENCE");

  const isShort = prose.length < RECOMMENDED_PROBE_KEYSTROKE_COUNT;
  if (isShort && verdict !== "MATCH" && verdict !== "MISMATCH") reasons.push("TOO_LITTLE_TYPING");
  if (profile.keystrokeCount < RECOMMENDED_ENROLLED_KEYSTROKE_COUNT) reasons.push("TOO_LITTLE_ENROLLMENT");

  // Not reported with a MISMATCH: an impostor's hold times differ too, and the score already allows for a keyboard.
  const hasHoldShift = computeSittingDistance(prose.probe, profile).hold > KEYBOARD_CHANGE_HOLD_SHIFT;
  if (hasHoldShift && !isShort && verdict !== "MISMATCH") reasons.push("KEYBOARD_CHANGED");
  if (prose.keystrokes.every(({ release }) => release === null)) reasons.push("HOLDS_UNKNOWN");
  return reasons;
}
