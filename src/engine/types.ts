export const VERDICTS = ["MATCH", "MISMATCH", "INCONCLUSIVE", "INSUFFICIENT_DATA"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** Why a keystroke is set aside: its timings are not a usable record of a person's writing. */
export const DEFECTS = [
  "TOUCH_KEYBOARD",
  "COARSE_CLOCK",
  "INPUT_METHOD",
  "MACHINE_KEYS",
  "MASKED_KEYS",
  "NOT_PROSE",
] as const;
export type Defect = (typeof DEFECTS)[number];

/** The reasons that come from the rhythm of free text. `Reason` in decision/reasons.ts has all of them. */
export type ReasonCode =
  | "TOO_LITTLE_TYPING"
  | "NOT_ENROLLED"
  | "TOO_LITTLE_ENROLLMENT"
  | Defect
  | "UNEVEN_RHYTHM"
  | "KEYBOARD_CHANGED"
  | "HOLDS_UNKNOWN"
  | "MIXED_PASSAGES"
  | "WEAK_EVIDENCE";

export interface ScoredVerdict {
  verdict: Verdict;
  /** The calibrated log10 likelihood ratio of the claimed user against an impostor. Null if nothing was compared. */
  score: number | null;
  errorRates: ErrorRates | null;
}

/** The keystrokes with indices from `from` (inclusive) to `to` (exclusive). */
export interface Passage extends ScoredVerdict {
  from: number;
  to: number;
}

export interface ErrorRates {
  /** The fraction of impostors' sessions that score this high or higher. */
  falseMatch: number;
  /** The fraction of genuine sessions that score this low or lower. */
  falseMismatch: number;
}

/** The result of verifying the rhythm alone. */
export interface Verification extends ScoredVerdict {
  reasons: ReasonCode[];
  /** In order and without gaps. There is one passage if a single person typed the whole session. */
  passages: Passage[];
}
