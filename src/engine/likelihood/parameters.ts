/**
 * Every constant of the likelihood method that is not in population.json. index.ts defines the model and its units.
 *
 * "Tuned" means selected from a few round values by the error rates on the development set: every second user of the
 * Buffalo free-text set (001, 005, 009 and so on) and of the Aalto set, starting with the first.
 */
import type { Design, PerTiming } from "./types.js";

/** Change it with anything that alters a profile or a score. Profiles of another version must be refitted. */
export const MODEL_VERSION = "likelihood-2";

/** An interval of this length or more is a pause or an auto-repeating key, and is treated as missing. */
export const MAX_INTERVAL_MS = 1500;

/** Further consecutive presses of one key are ignored, as their correlated timings would dominate the score. Tuned. */
export const MAX_KEY_RUN_LENGTH = 2;

/** A longer gap starts a new sitting, because the typist may have moved to another computer. */
export const SITTING_GAP_MS = 30 * 60 * 1000;
/** Enough to estimate a sitting's level to within about 0.1 units. */
export const MIN_SITTING_KEYSTROKE_COUNT = 150;

/** Bounds the time to fit a profile. About six essays. */
export const MAX_ENROLLED_KEYSTROKE_COUNT = 20_000;
/** A profile stores the pace of this many of its newest sittings. */
export const MAX_STORED_SITTING_COUNT = 16;

/** The upper edges of the latency bins on which a hold may depend. They are narrow where keystrokes overlap. */
export const LATENCY_BIN_EDGES_MS = [50, 80, 110, 150, 200, 300, 600];
/** Outside this range, a hold hardly varies with the next latency. Tuned. */
export const ROLLOVER_RANGE_MS = { min: 25, max: 240 };
/** Gives 4,096 cells. An essay has about 1,200 distinct trigraphs. */
export const TRIGRAPH_HASH_BITS = 12;
/** In units. The `previousResidual` covariate is winsorized at this value, which limits the influence of a pause. */
export const MAX_PREVIOUS_RESIDUAL = 3;

/** The approximate fraction of the variance around the population's means that a typist's offsets don't explain. */
export const NOISE_VARIANCE_FRACTION = 0.6;

/** The number of principal components of the typists' offsets. Tuned: 8 was less accurate, and each costs time. */
export const COMPONENT_COUNT = 16;

/**
 * KLiCKe has no releases of Shift or Control, so the population's modifier holds can't be fitted and are set with
 * these factors instead. They last about twice as long as a letter's, and vary far more.
 */
export const MODIFIER_HOLD = { durationFactor: 1.8, scaleFactor: 2.4 };

/** All values are tuned. */
export const DESIGNS: PerTiming<Design> = {
  hold: {
    paddingMs: 60,
    populationMeanContexts: ["global", "key", "digraphOut", "digraphIn"],
    populationScaleContexts: ["key", "digraphOut", "latencyOut"],
    componentTerms: [
      { context: "key", variance: 0.2 },
      { context: "zonesOut", variance: 0.05 },
      { context: "zonesAndRolloverIn", variance: 0.03 },
      { context: "digraphOut", variance: 0.08 },
      { context: "zoneAndLatencyOut", variance: 0.05 },
      { context: "latencyOut", variance: 0.05 },
      { context: "latencyIn", variance: 0.03 },
      { context: "key", covariate: "nextLatency", variance: 0.03 },
      { context: "global", covariate: "previousResidual", variance: 0.02 },
    ],
    componentVariance: 1.5,
    terms: [
      { context: "key", variance: 0.06, sittingVarianceRatio: 0.35 },
      { context: "key", covariate: "modifier", variance: 0.3 },
      { context: "key", covariate: "nextLatency", variance: 0.015 },
      { context: "zonesOut", covariate: "nextLatency", variance: 0.015 },
      { context: "zonesAndLatencyOut", variance: 0.015 },
      { context: "digraphOut", variance: 0.04 },
      { context: "digraphIn", variance: 0.025 },
      { context: "zonesAndRolloverIn", variance: 0.015 },
      { context: "zonesIn", covariate: "previousResidual", variance: 0.01 },
    ],
    noiseContexts: ["global", "key", "latencyOut", "zonesOut", "digraphOut"],
    noise: { lowerDegreesOfFreedom: 6, upperDegreesOfFreedom: 4, skew: 1 },
    levelVariance: 1.5,
    sittingVariance: 0.08,
    driftVariance: 0.0015,
    weight: 1,
  },
  latency: {
    paddingMs: 30,
    populationMeanContexts: ["global", "previousKey", "key", "digraphIn", "trigraphIn", "trigraphAround"],
    populationScaleContexts: ["previousKey", "digraphIn", "trigraphIn"],
    componentTerms: [
      { context: "zonesIn", variance: 0.04 },
      { context: "key", variance: 0.04 },
      { context: "previousKey", variance: 0.03 },
      { context: "fingersIn", variance: 0.03 },
      { context: "threeZonesIn", variance: 0.02 },
      { context: "threeZonesAround", variance: 0.02 },
      { context: "digraphIn", variance: 0.12 },
      { context: "global", covariate: "repeatedKey", variance: 0.1 },
      { context: "global", covariate: "populationMean", variance: 0.03 },
      { context: "global", covariate: "previousResidual", variance: 0.02 },
    ],
    componentVariance: 1,
    terms: [
      { context: "global", covariate: "previousResidual", variance: 0.01 },
      { context: "global", covariate: "populationMean", variance: 0.03 },
      { context: "fingersIn", variance: 0.01 },
      { context: "threeZonesIn", variance: 0.01 },
      { context: "threeZonesAround", variance: 0.01 },
      { context: "digraphIn", variance: 0.06 },
      { context: "trigraphIn", variance: 0.04 },
      { context: "trigraphAround", variance: 0.03 },
    ],
    noiseContexts: ["global", "zonesIn", "previousKey", "digraphIn"],
    noise: { lowerDegreesOfFreedom: 5, upperDegreesOfFreedom: 2.2, skew: 1.55 },
    levelVariance: 0.6,
    sittingVariance: 0.015,
    driftVariance: 0.001,
    weight: 1.15,
  },
};

/** Iterations of reweighting and backfitting. Tuned: 6 gained little. */
export const FIT_ITERATION_COUNT = 4;
/**
 * Pseudo-counts, in keystrokes, that shrink a noise factor toward 1: in the global context, and in the others.
 * Tuned.
 */
export const VARIANCE_PRIOR_COUNT = { global: 4, specific: 40 };
export const SKEW_PRIOR_COUNT = { global: 30, specific: 150 };
/** The fraction of the leave-one-out correction that a residual gets. Below 1 because terms are correlated. Tuned. */
export const LEVERAGE_FRACTION = 0.85;

/** The Fisher information of Student's t about its location, (ν + 1) / (ν + 3), for ν near 4. */
export const FISHER_INFORMATION = 0.7;
/** The fraction of the Kalman update that an offset gets per keystroke. Below 1 because terms are correlated. Tuned. */
export const LEARNING_RATE = 0.6;
/** An offset's variance between one typist's sittings, divided by its variance between typists. Tuned. */
export const SITTING_VARIANCE_RATIO = 0.04;
/** Of the Student's t prior on a sitting's level. Its heavy tails limit the penalty for a new keyboard. Tuned. */
export const LEVEL_DEGREES_OF_FREEDOM = 20;
/** The pseudo-count, in keystrokes, that shrinks a sitting's noise variance toward the profile's. Tuned. */
export const SITTING_NOISE_PRIOR_COUNT = 25;

/**
 * During scoring, the offsets are reset to the profile's after this many rows. With a longer interval, any profile
 * would adapt to the probe's typist, and the enrolled data would stop affecting the score. Tuned.
 */
export const OFFSET_RESET_ROW_COUNT = 125;

/** Each window is scored independently, so a long text scores like several texts of about 500 keystrokes. */
export const MAX_WINDOW_KEYSTROKE_COUNT = 600;
/** The window for per-keystroke log ratios. It is short so that the filter does not adapt to an impostor. Tuned. */
export const MAX_LOCAL_WINDOW_KEYSTROKE_COUNT = 100;

/**
 * Beta priors on the probability of using the right Shift, and of using CapsLock for capitals. Both are U-shaped,
 * because most people do so always or never. Tuned.
 */
export const HABIT_PRIORS = { rightShift: { yes: 0.15, no: 0.5 }, capsLock: { yes: 0.1, no: 0.6 } };
/** The upper bound on a habit's effective sample size, `yes + no`. Tuned. */
export const MAX_HABIT_SAMPLE_SIZE = 10;
/**
 * The prior probability that an enrolled habit doesn't apply to the probe, as when a client can't distinguish the
 * two Shift keys. It bounds the penalty for a different habit.
 */
export const HABIT_LAPSE_PROBABILITY = 0.03;
/** The weight of the habits' log-likelihood ratio in the score. */
export const HABIT_WEIGHT = 1.5;

/**
 * Cohort normalization uses the top `topFraction` of the cohort's scores, and `maxTopCount` at most. Its weight tends
 * to `maxWeight` in a large cohort, and is half of that in a cohort of `halfWeightSize`. Tuned.
 */
export const COHORT = { topFraction: 0.3, maxTopCount: 10, maxWeight: 0.85, halfWeightSize: 2 };
/** Impostors' scores on the development set's texts of 500 keystrokes: their mean, and the best in a large cohort. */
export const IMPOSTOR_SCORE = { mean: -0.29, best: -0.09 };

/**
 * For each timing, the shortlist compares at most `maxCellCount` offsets: those whose posterior variance given the
 * probe is below `maxVarianceRatio` of their prior variance. Each may differ from the profile's with a variance of
 * `mismatchVarianceRatio` times its prior variance. `levelWeight` weights the difference in level. Tuned.
 */
export const SHORTLIST = { maxCellCount: 32, maxVarianceRatio: 0.9, mismatchVarianceRatio: 0.1, levelWeight: 3.5 };
