import type { Verdict } from "../../types.js";
import { type Condition, type Conditions, evaluateConditions } from "../conditions.js";
import { getScoreOrZero, type VerdictMethod, type ProgressCallback } from "../method.js";
import { type Calibration, computeCalibration } from "../metrics/calibration.js";
import type { ScoredTrial } from "../metrics/error-curve.js";
import { type Estimate, type Resampler, estimateProportion } from "../metrics/resampling.js";
import { isGenuine, isImpostor } from "../metrics/verification.js";
import { computeByGroup, type Grouped, type Study } from "../study.js";
import type { Submission } from "../submissions.js";

export type VerdictRates = { trials: number } & Record<Verdict, Estimate>;

export interface VerdictMetrics extends Calibration {
  /** The genuine trials. */
  honest: VerdictRates;
  /** The impostor trials. */
  stranger: VerdictRates;
}

export type VerdictsRow = Condition & Grouped<VerdictMetrics>;

interface VerdictTrial extends ScoredTrial {
  verdict: Verdict;
}

/** Runs the trials of the ghost-writers protocol, and counts the verdicts that a teacher would see. */
export function evaluateVerdicts<Model>(
  study: Study,
  method: VerdictMethod<Model>,
  conditions: Conditions,
  progress?: ProgressCallback,
): VerdictsRow[] {
  const verifySubmission = ({ typist, probe, enrolled, models, claims }: Submission<Model>): VerdictTrial[] =>
    method.verifyClaims(probe, models, claims).map((result, index) => ({
      typist,
      claimed: enrolled[claims[index]],
      verdict: result.verdict,
      score: getScoreOrZero(result),
    }));

  const computeRows = (submissions: Iterable<Submission<Model>>): Grouped<VerdictMetrics>[] => {
    const trials = Array.from(submissions, verifySubmission).flat();
    return computeByGroup(study, (isIncluded) => {
      const groupTrials = trials.filter(({ typist }) => isIncluded(typist));
      return computeVerdictMetrics(groupTrials.filter(isGenuine), groupTrials.filter(isImpostor), study.resample);
    });
  };
  return evaluateConditions(study, method, conditions, computeRows, progress);
}

export function computeVerdictMetrics(
  genuine: VerdictTrial[],
  impostor: VerdictTrial[],
  resample: Resampler,
): VerdictMetrics | null {
  const calibration = computeCalibration(genuine, impostor, resample);
  return (
    calibration && {
      honest: computeVerdictRates(genuine, resample),
      stranger: computeVerdictRates(impostor, resample),
      ...calibration,
    }
  );
}

function computeVerdictRates(trials: readonly VerdictTrial[], resample: Resampler): VerdictRates {
  const estimateRate = (expectedVerdict: Verdict): Estimate =>
    estimateProportion(trials, ({ verdict }) => verdict === expectedVerdict, resample);
  return {
    trials: trials.length,
    MATCH: estimateRate("MATCH"),
    MISMATCH: estimateRate("MISMATCH"),
    INCONCLUSIVE: estimateRate("INCONCLUSIVE"),
    INSUFFICIENT_DATA: estimateRate("INSUFFICIENT_DATA"),
  };
}
