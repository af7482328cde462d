import type { Profile } from "../likelihood/index.js";
import type { AssessedProbe } from "../quality/assess-quality.js";
import type { ErrorRates } from "../types.js";
import type { Cohort } from "./cohort.js";
import { estimateErrorRates } from "./error-rates.js";
import { computeScore } from "./likelihood-ratio.js";
import {
  MATCH_THRESHOLD,
  MIN_ENROLLED_KEYSTROKE_COUNT,
  MIN_PROBE_KEYSTROKE_COUNT,
  MISMATCH_THRESHOLD,
  type ThresholdTerms,
} from "./parameters.js";

export interface ClaimScore {
  /** Null if no keystroke can be scored, or if the claimed user has too little enrolled typing. */
  score: number | null;
  errorRates: ErrorRates | null;
  /** The lowest score for MATCH and the highest for MISMATCH. Null if there is no score, or too little prose. */
  thresholds: { match: number; mismatch: number } | null;
}

const NO_SCORE: ClaimScore = { score: null, errorRates: null, thresholds: null };

/** Scores the claim that the user of the profile `claimed` typed all of `probe`. */
export function scoreClaim(probe: AssessedProbe, claimed: Profile | null, cohort: Cohort): ClaimScore {
  if (claimed === null || claimed.keystrokeCount < MIN_ENROLLED_KEYSTROKE_COUNT) return NO_SCORE;
  if (probe.prose.probe.observationCount === 0) return NO_SCORE;
  const { length } = probe.prose;
  const score = computeScore(probe.prose, claimed, cohort);
  const thresholds = {
    match: computeThreshold(MATCH_THRESHOLD, length, claimed),
    mismatch: -computeThreshold(MISMATCH_THRESHOLD, length, claimed),
  };
  return {
    score,
    errorRates: estimateErrorRates(score, length),
    thresholds: length < MIN_PROBE_KEYSTROKE_COUNT ? null : thresholds,
  };
}

export function meetsMatchThreshold({ score, thresholds }: ClaimScore): boolean {
  return score !== null && thresholds !== null && score >= thresholds.match;
}

function computeThreshold(terms: ThresholdTerms, probeLength: number, claimed: Profile): number {
  const probeTerm = terms.overProbeKeystrokes / probeLength;
  const enrollmentTerm =
    terms.overEnrolledKeystrokes / claimed.keystrokeCount + terms.overSquaredSittings / claimed.sittingCount ** 2;
  return terms.base + probeTerm + enrollmentTerm;
}
