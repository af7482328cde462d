import { type Condition, type Conditions, evaluateConditions } from "../conditions.js";
import type { Method, ProgressCallback } from "../method.js";
import type { ScoredTrial } from "../metrics/error-curve.js";
import { type VerificationMetrics, computeVerificationMetrics } from "../metrics/verification.js";
import { computeByGroup, type Grouped, type Study } from "../study.js";
import type { Submission } from "../submissions.js";

export type GhostWritersRow = Condition & Grouped<VerificationMetrics>;

/** Measures how well scores separate a class's genuine probes from those of impostors who are not enrolled. */
export function evaluateGhostWriters<Model>(
  study: Study,
  method: Method<Model>,
  conditions: Conditions,
  progress?: ProgressCallback,
): GhostWritersRow[] {
  const scoreSubmission = ({ typist, probe, enrolled, models, claims }: Submission<Model>): ScoredTrial[] =>
    method
      .scoreClaims(probe, models, claims)
      .map((score, index) => ({ typist, claimed: enrolled[claims[index]], score }));

  const computeRows = (submissions: Iterable<Submission<Model>>): Grouped<VerificationMetrics>[] => {
    const trials = Array.from(submissions, scoreSubmission).flat();
    return computeByGroup(study, (isIncluded) => computeVerificationMetrics(trials, isIncluded, study.resample));
  };
  return evaluateConditions(study, method, conditions, computeRows, progress);
}
