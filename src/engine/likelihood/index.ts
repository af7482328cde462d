/**
 * The likelihood method: a hierarchical model of two timings per keystroke, its hold and its latency. For each:
 *
 *     (log(time + padding) − population mean of the context) / unit = level + scale × (offsets + noise)
 *
 * - `unit` is the population's typical residual. Other quantities are in these units, and variances in their squares.
 * - A context (contexts.ts) is a categorical variable, such as the key or the digraph. Its categories are cells.
 * - `level` is the typist's intercept. It varies between sittings and drifts within one.
 * - `scale` is the population's relative dispersion in the keystroke's context.
 * - Offsets are the typist's random effects, with zero-mean normal priors: a score for each of the population's
 *   principal components, and an effect for each cell of each term in the design (parameters.ts).
 * - The noise has a two-piece Student's t distribution (noise.ts).
 *
 * `fitProfile` estimates the posterior mean and variance of every offset (backfitting.ts). `scoreProfiles` computes a
 * probe's predictive likelihood under a profile (window-likelihood.ts), relative to that under the population's prior.
 */
export { decodeProfile, encodeProfile } from "./encoding.js";
export { computeExpectedTimings, getObservedTimings, type KeystrokeTimings } from "./expected-timings.js";
export { MAX_ENROLLED_KEYSTROKE_COUNT, MODEL_VERSION } from "./parameters.js";
export { createProbe, type Probe } from "./probe.js";
export { fitProfile, POPULATION_PROFILE, type Profile } from "./profile.js";
export { computeRareDigraphRate } from "./rare-digraph-rate.js";
export { computeKeystrokeLogRatios, scoreProfiles } from "./score.js";
export { normalizeScore } from "./score-normalization.js";
export { selectShortlist } from "./shortlist.js";
export { computeSittingDistance } from "./sitting-distance.js";
export { findSittings, type IndexRange } from "./sittings.js";
