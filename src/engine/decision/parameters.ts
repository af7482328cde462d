import { PHRASE_VERSION } from "../phrase/parameters.js";
import { ENGINE_VERSION } from "../scoring/parameters.js";

/** Covers every method that a result can come from. A stored result of another version is out of date. */
export const RESULT_VERSION = `${ENGINE_VERSION}.${PHRASE_VERSION}`;

/** The position of a result in the review queue: higher comes first. The values are stored. */
export const REVIEW_PRIORITY = {
  MATCH: 0,
  INSUFFICIENT_DATA: 1,
  INCONCLUSIVE: 2,
  /** From here up, a result is listed as needing a look. */
  NEEDS_A_LOOK: 3,
  MISMATCHED_PASSAGE: 4,
  MISMATCH: 5,
} as const;

// The constants below were tuned on the development users (see scoring/parameters.ts).

/** For MATCH or MISMATCH, a segment's absolute score must exceed its selection penalty by this much. */
export const MIN_PENALIZED_SEGMENT_SCORE = 0.5;

/** The number of a sitting's keystrokes that must be a MATCH to show that its day and keyboard were typical. */
export const MIN_MATCHED_KEYSTROKE_COUNT = 200;

/** A segment of at least `minLength` keystrokes with a similarity to its sitting below this confirms a negative score. */
export const SITTING_OUTLIER = { minLength: 300, maxSimilarity: 0 };

// The constants below are not fitted. Fractions are of the submitted text's characters.

/** A MATCH needs this much verified. The rest allows for quotations, a bibliography and a spell checker. */
export const MIN_VERIFIED_FRACTION = 0.7;

/** A paste, a defect or an excused gap is given as a reason from this fraction. 1 real essay in 100 has such a paste. */
export const MIN_REPORTED_FRACTION = 0.1;

/** Where an excused gap holds much of the text, fewer untyped characters than this don't flag the rest. */
export const MIN_FLAGGED_CHARACTER_COUNT = 200;

/** About one Vietnamese letter in three has a diacritic, and so is injected. */
export const MAX_INJECTED_RATIO = 0.75;

/** Shorter runs of defective keystrokes are not scored either, but aren't listed. */
export const MIN_SET_ASIDE_KEYSTROKE_COUNT = 5;
