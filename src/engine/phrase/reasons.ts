import { REASONS } from "../reasons.js";

export type PhraseReason =
  | "MISTYPED_PHRASE"
  | "CORRECTED_PHRASE"
  | "PACE_CHANGED"
  | "TOO_LITTLE_TYPING"
  | "NOT_ENROLLED"
  | "TOO_LITTLE_ENROLLMENT"
  | "COARSE_CLOCK"
  | "TOUCH_KEYBOARD"
  | "WEAK_EVIDENCE";

export const PHRASE_REASONS: Record<PhraseReason, string> = {
  MISTYPED_PHRASE: "The text is not the enrolled phrase, so its rhythm was not compared. It can be typed again.",
  CORRECTED_PHRASE: "A slip was corrected on the way, which upsets anyone's rhythm. The phrase can be typed again.",
  PACE_CHANGED:
    "Much of the difference is in overall speed or in how long keys were held, as practice or another keyboard can cause.",
  TOO_LITTLE_TYPING: REASONS.TOO_LITTLE_TYPING,
  NOT_ENROLLED: REASONS.NOT_ENROLLED,
  TOO_LITTLE_ENROLLMENT: REASONS.TOO_LITTLE_ENROLLMENT,
  COARSE_CLOCK: REASONS.COARSE_CLOCK,
  TOUCH_KEYBOARD: REASONS.TOUCH_KEYBOARD,
  WEAK_EVIDENCE: REASONS.WEAK_EVIDENCE,
};
