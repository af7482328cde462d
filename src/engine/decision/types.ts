import type { Profile } from "../likelihood/index.js";
import type { ClaimScore } from "../scoring/score-claim.js";
import type { Segment } from "../segmentation/score-segments.js";
import type { AuthorSegmentation, Segmentation } from "../segmentation/segment-by-author.js";
import type { SubmittedTyping } from "../submitted-typing.js";
import type { Defect, Verdict, Verification } from "../types.js";
import type { Finding, Reason } from "./reasons.js";

/** Fractions of the submitted text's characters, without white space, markup and the template. They sum to 1. */
export interface Coverage {
  /** Typed in a passage that is a MATCH. */
  verified: number;
  /** Typed in a passage that is a MISMATCH. */
  unlike: number;
  /** Typed with usable timings that settle nothing, or that there is no profile to compare with. */
  undecided: number;
  /** Typed with a defect, or entered by an input method or a spelling correction. */
  uncheckable: number;
  /** Pasted or dragged in. */
  pasted: number;
  /** Written while the user had not consented to recording. */
  declined: number;
  /** Dictated, written where recording was impossible, or not explained by anything recorded. */
  unrecorded: number;
}

/** The keystrokes with indices from `from` (inclusive) to `to` (exclusive), which were not scored. */
export interface SetAsideRange {
  from: number;
  to: number;
  reason: Defect;
}

/** What a caller is told about a claim. It holds no user's name and no typed text. */
export interface VerificationResult extends Omit<Verification, "reasons"> {
  reasons: Reason[];
  finding: Finding;
  /** Null if the text is unknown or empty, and for a pass phrase. */
  coverage: Coverage | null;
  setAside: SetAsideRange[];
  /** The fraction of the text that the recorded typing produced. Null if the text is unknown. */
  accountedFor: number | null;
  /** A value of `REVIEW_PRIORITY`. */
  reviewPriority: number;
  engineVersion: string;
}

/** What is known about a session besides its rhythm and its text. */
export interface IntegritySignals {
  isScripted?: boolean;
  isReplayed?: boolean;
  isEnrollmentUnsupervised?: boolean;
}

/** The input of the decision rules: the output of every earlier step. */
export interface Evidence extends SubmittedTyping, IntegritySignals {
  /** The claimed user's profile. */
  profile: Profile | null;
  sessionScore: ClaimScore;
  segmentation: AuthorSegmentation;
}

export interface DecidedSegment extends Segment {
  verdict: Verdict;
}

/** The state that each rule receives and returns. `passages` is what will be reported; `segments` are the proposals. */
export interface Decision extends Omit<VerificationResult, "accountedFor" | "engineVersion" | "finding" | "setAside"> {
  segments: Segmentation<DecidedSegment>;
}

/** A pure function that returns `decision`, or a changed copy of it. */
export type DecisionRule<Input = Evidence> = (decision: Decision, input: Input) => Decision;
