/**
 * The constants of the pass phrase method. None is fitted.
 *
 * "Tuned" means selected from a few round values by the results on the development set: the first, third, fifth and so
 * on, in order of name, of the subjects of the CMU password set. Scales are standard deviations of the output of
 * `toLogScale`.
 */

/** Change this whenever a sample, a score or a verdict changes. */
export const PHRASE_VERSION = "phrase-1";

/** Only this many of a user's newest samples are used. Tuned: 30 gave more errors, and 100 barely fewer. */
export const MAX_SAMPLE_COUNT = 50;
/** The largest cohort size at which accuracy was measured. */
export const MAX_PHRASE_COHORT_SIZE = 25;
/** The smallest enrollment at which accuracy was measured. */
export const MIN_SAMPLE_COUNT = 5;
/** With fewer enrolled samples, a result has the reason TOO_LITTLE_ENROLLMENT. */
export const RECOMMENDED_SAMPLE_COUNT = 10;
/** The timings of a six-character phrase. Fewer rarely reach either threshold. */
export const MIN_TIMING_COUNT = 16;

/** A sample's weight halves with each such number of newer samples. Tuned. */
export const HALF_LIFE_SAMPLE_COUNT = 20;
/** Of the Student-t distribution, whose heavy tails tolerate a single outlier. Tuned. */
export const DEGREES_OF_FREEDOM = 4;
/** Replaces `DEGREES_OF_FREEDOM` when latencies are scored: slow outliers are far more frequent than fast. Tuned. */
export const LATENCY_DEGREES_OF_FREEDOM = { slow: 3, fast: 6 };
/**
 * `offsetMs` is added before the logarithm. RP's transform turns from linear to logarithmic at `asinhScaleMs`. Tuned.
 */
export const LOG_TRANSFORM = { offsetMs: 10, asinhScaleMs: 60 };
/** PP and RP are strongly correlated, so their weights sum to 1. Tuned. */
export const KIND_WEIGHTS = { PR: 1, PP: 0.3, RP: 0.7 };

/** The prior scale of one user's timing across samples, and the weight of that prior in samples. Tuned. */
export const WITHIN_USER_SCALES = { PR: 0.17, PP: 0.22, RP: 0.35 };
export const PRIOR_SAMPLE_COUNT = 2;
/** The scale of the difference between two users in one timing, after overall pace is removed. Tuned. */
export const BETWEEN_USER_SCALES = { PR: 0.25, PP: 0.35, RP: 0.6 };
/** For fitting the background model to a cohort. Tuned. */
export const BACKGROUND_MODEL = {
  /** The weight of `BETWEEN_USER_SCALES` as a prior, in users. */
  priorUserCount: 4,
  /** The fraction of the cohort's variance that overall pace does not explain. */
  residualVarianceFraction: 0.6,
  /** The minimum ratio of the background variance to the claimed profile's variance. */
  minVarianceRatio: 1.5,
};

/** The prior scale of the shift that all timings of a kind share. Tuned. */
export const SHIFT_SCALES = {
  genuine: { PR: 0.075, PP: 0.05, RP: 0.1 },
  impostor: { PR: 0.2, PP: 0.25, RP: 0.45 },
  /** The claimed user on another keyboard, or after much practice. */
  changedPace: { PR: 0.3, PP: 0.15, RP: 0.3 },
};
/** Subtracted from the enrolled centers: latencies are expected to be about 8% shorter. Tuned. */
export const PRACTICE_SHIFTS = { PR: 0, PP: 0.08, RP: 0.14 };
/** Users speed up on a new phrase. With this many enrolled samples, the latency shift scales are doubled. Tuned. */
export const LEARNING_SAMPLE_COUNT = 5;

/** For `calibratePhraseScore`. Tuned. */
export const CALIBRATION = {
  slope: 0.2,
  /** The score of a raw log ratio of 0. A cohort adds a bonus, since it fits impostors better than the background. */
  offset: 0.3,
  maxCohortBonus: 0.2,
  halfSaturationCohortSize: 4,
  /** Users drift away from their first samples, so a small enrollment scales down negative log ratios. */
  halfSaturationSampleCount: 2,
  /** The timing count of the CMU phrase. A longer phrase's log ratio is scaled down to this count. */
  maxTimingCount: 31,
};

/** Tuned so that about 1% of impostor samples are MATCH, and at most 0.5% of genuine samples are MISMATCH. */
export const MATCH_THRESHOLD = 1.5;
export const MISMATCH_THRESHOLD = -1.2;
/** The posterior probability that PROBABLY_AUTHOR requires: the customary 95%. */
export const MIN_AUTHOR_POSTERIOR = 0.95;

/** Coefficients of the log10 odds of each error, with the threshold set at a given score. Tuned. */
export const ERROR_LOG_ODDS = {
  falseMatch: { constant: -1.1, perScore: -0.75, perInverseSampleCount: 2 },
  falseMismatch: { constant: -1.4, perScore: 0.8, perInverseSampleCount: 3 },
};

/** The clock step of browsers that resist fingerprinting, and the rounding error of a timing on that clock. */
export const PRIVACY_CLOCK = { stepMs: 100, toleranceMs: 1 };
