import type { Keystroke } from "../keystrokes/types.js";
import { estimateTypist } from "./backfitting.js";
import { FACTOR_CODEBOOK, OFFSET_CODEBOOK, VARIANCE_CODEBOOK } from "./codebooks.js";
import { findKeyChoices, fitHabits, type Habits } from "./habits.js";
import { buildObservations, computeSittingPaces, type Observations } from "./observations.js";
import { MAX_ENROLLED_KEYSTROKE_COUNT, MAX_STORED_SITTING_COUNT } from "./parameters.js";
import { POPULATION_MODELS } from "./population-models.js";
import { toSequence } from "./sequence.js";
import { findSittings, type IndexRange } from "./sittings.js";
import { mapTimings, type PerTiming } from "./types.js";

/**
 * The fitted model of one typist. It depends only on their own sessions and on population.json. `encodeProfile`
 * stores its property names, so renaming one requires a new `MODEL_VERSION`.
 */
export interface Profile {
  /** The counts of the data that it was fitted on, after truncation to `MAX_ENROLLED_KEYSTROKE_COUNT`. */
  keystrokeCount: number;
  sessionCount: number;
  sittingCount: number;
  timings: PerTiming<TimingProfile>;
  habits: Habits;
}

/** An `Estimate` with its arrays quantized to bytes. */
export interface TimingProfile {
  level: number;
  levelVariance: number;
  /** The pace (see `computePace`) of each of the newest sittings. */
  paces: number[];
  /** `Estimate.offsets`, in `OFFSET_CODEBOOK`. */
  offsets: Uint8Array;
  /** `Estimate.offsetVariances`, in `VARIANCE_CODEBOOK`. */
  uncertainties: Uint8Array;
  /** `Estimate.varianceFactors`, in `FACTOR_CODEBOOK`. */
  spreads: Uint8Array;
  /** `Estimate.skewFactors`, in `FACTOR_CODEBOOK`. */
  skews: Uint8Array;
}

/** Fits a profile to the newest `MAX_ENROLLED_KEYSTROKE_COUNT` keystrokes. */
export function fitProfile(sessionsNewestFirst: readonly (readonly Keystroke[])[]): Profile {
  const sessions = truncateSessions(sessionsNewestFirst);
  const keystrokes = ([] as Keystroke[]).concat(...sessions);
  const sittings = findSittingsNewestFirst(sessions);
  const sequence = toSequence(keystrokes, sittings);
  return {
    keystrokeCount: keystrokes.length,
    sessionCount: sessions.length,
    sittingCount: sittings.length,
    timings: mapTimings((timing) => fitTimingProfile(buildObservations(sequence, POPULATION_MODELS[timing]), sittings)),
    habits: fitHabits(findKeyChoices(keystrokes)),
  };
}

/** The background model: a profile fitted on no data, which equals the prior. Scores are likelihood ratios to it. */
export const POPULATION_PROFILE = fitProfile([]);

function truncateSessions(sessionsNewestFirst: readonly (readonly Keystroke[])[]): (readonly Keystroke[])[] {
  const keptSessions: (readonly Keystroke[])[] = [];
  let remainingCount = MAX_ENROLLED_KEYSTROKE_COUNT;
  for (const session of sessionsNewestFirst) {
    if (remainingCount <= 0) break;
    if (session.length > 0) keptSessions.push(session.slice(-remainingCount));
    remainingCount -= session.length;
  }
  return keptSessions;
}

/** The ranges index the concatenation of `sessions`. */
function findSittingsNewestFirst(sessions: readonly (readonly Keystroke[])[]): IndexRange[] {
  let offset = 0;
  return sessions.flatMap((session) => {
    const sittings = findSittings(session).map(({ start, end }) => ({ start: offset + start, end: offset + end }));
    offset += session.length;
    return sittings.reverse();
  });
}

function fitTimingProfile(observations: Observations, sittings: readonly IndexRange[]): TimingProfile {
  const estimate = estimateTypist(observations, sittings);
  const paces = computeSittingPaces(observations, sittings).map(({ pace }) => pace);
  return {
    level: estimate.level,
    levelVariance: estimate.levelVariance,
    paces: paces.slice(0, MAX_STORED_SITTING_COUNT),
    offsets: OFFSET_CODEBOOK.quantize(estimate.offsets),
    uncertainties: VARIANCE_CODEBOOK.quantize(estimate.offsetVariances),
    spreads: FACTOR_CODEBOOK.quantize(estimate.varianceFactors),
    skews: FACTOR_CODEBOOK.quantize(estimate.skewFactors),
  };
}
