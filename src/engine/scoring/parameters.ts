/**
 * The constants of scoring that are not in calibration.json.
 *
 * "Tuned" means selected from a few round values by the results on the development users: the first, third, fifth
 * and so on, in order of name, of the Buffalo sets.
 */
import { MODEL_VERSION } from "../likelihood/parameters.js";

/** Must change with anything that alters a score or a verdict, a new calibration included. */
export const ENGINE_VERSION = `${MODEL_VERSION}.verdict-6`;

/** The largest cohort that normalizes a score: about the size that the calibration was fitted with. */
export const COHORT_SIZE = 40;
/** The most profiles that are searched for a nearer impostor. It bounds a verification's time and memory. */
export const MAX_GALLERY_SIZE = 1000;

/** A probe with less prose gets a score but no verdict, since a few words verify nobody. */
export const MIN_PROBE_KEYSTROKE_COUNT = 40;
/** About the smallest profile that the calibration was fitted on. */
export const MIN_ENROLLED_KEYSTROKE_COUNT = 150;
/** From about these sizes, most verdicts are MATCH or MISMATCH. */
export const RECOMMENDED_PROBE_KEYSTROKE_COUNT = 200;
export const RECOMMENDED_ENROLLED_KEYSTROKE_COUNT = 1000;

/** The probe length at which a raw score has half the weight that it has in a very long text. Tuned. */
export const HALF_WEIGHT_KEYSTROKE_COUNT = 150;
/** The cohort size at which the cohort's terms have half their weight, as in `normalizeScore`. */
export const HALF_WEIGHT_COHORT_SIZE = 2;
/** In the units of `computeSittingDistance`. Few changes of keyboard shift hold times further. Tuned. */
export const MAX_KEYBOARD_HOLD_SHIFT = 1.5;
/** In the same units. Half of all changes of keyboard exceed it, and hardly any session on the same keyboard. */
export const KEYBOARD_CHANGE_HOLD_SHIFT = 0.5;

/**
 * A probe whose rate of rare digraphs exceeds `englishRate`, by more than `samplingError` ÷ √length, loses up to
 * `maxPenalty` of a positive score, or half of that with a large cohort. Tuned with the letters' keys permuted, which
 * simulates another language.
 */
export const LANGUAGE_PENALTY = { englishRate: 0.06, samplingError: 0.8, maxPenalty: 6.5, halfWeightCohortSize: 8 };
/** The fraction of a positive score that remains after any penalty: too little for a MATCH, but order is preserved. */
export const MIN_RETAINED_SCORE_FRACTION = 0.05;

/** A few thousand trials can't support a likelihood ratio beyond 10,000 to 1, or an error rate below 1 in 1,000. */
export const SCORE_CAP = 4;
export const MIN_ERROR_RATE = 0.001;

/** A threshold is `base`, plus each other term divided by the count that it names. */
export interface ThresholdTerms {
  base: number;
  overProbeKeystrokes: number;
  overEnrolledKeystrokes: number;
  overSquaredSittings: number;
}

/**
 * Tuned to keep each error rate under half of its limit. MISMATCH needs more evidence, since it casts doubt on a
 * person, and most of all with a profile of one sitting, which can't separate the user's habits from that keyboard.
 */
export const MATCH_THRESHOLD: ThresholdTerms = {
  base: 1.35,
  overProbeKeystrokes: 15,
  overEnrolledKeystrokes: 50,
  overSquaredSittings: 0.3,
};
export const MISMATCH_THRESHOLD: ThresholdTerms = {
  base: 1,
  overProbeKeystrokes: 100,
  overEnrolledKeystrokes: 300,
  overSquaredSittings: 1.5,
};

/** The score from which a session may be enrolled without supervision: about 1,000 to 1. */
export const STRONG_MATCH_SCORE = 3;

/** The prior probability that a probe's author is none of the candidates. */
export const UNENROLLED_AUTHOR_PRIOR = 0.5;
/**
 * The posterior probability needed to name a candidate as the `author` of a session, to name one as the `otherAuthor`
 * of a passage in another user's session, and to call the author `unenrolled`. The first two are high because
 * near-identical typists are more frequent than the likelihood ratios imply.
 */
export const MIN_POSTERIOR = { author: 0.99, otherAuthor: 0.9995, unenrolled: 0.85 };
