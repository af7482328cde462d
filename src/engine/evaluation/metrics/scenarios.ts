import { type Estimate, estimateProportion, prepareWeightedMean, type Resampler, type Trial } from "./resampling.js";

export interface ScenarioTrial extends Trial {
  isMatched: boolean;
  isQueued: boolean;
  isMarked: boolean;
  /** Whether the document of the baseline scenario, from the same sessions, was queued. */
  isBaselineQueued?: boolean;
}

export interface ScenarioMetrics {
  trials: number;
  /** The fraction whose overall verdict is MATCH. */
  matched: Estimate;
  /** The fraction with a review priority of NEEDS_A_LOOK or more. */
  queued: Estimate;
  /** `queued` minus that of the baseline scenario, over paired trials. Null without a baseline. */
  queuedChange: Estimate | null;
  /** The fraction in which the whole or any passage is a MISMATCH. */
  marked: Estimate;
}

/** `trials` must all be of one scenario. Null if it is empty. */
export function computeScenarioMetrics(trials: readonly ScenarioTrial[], resample: Resampler): ScenarioMetrics | null {
  if (trials.length === 0) return null;
  return {
    trials: trials.length,
    matched: estimateProportion(trials, ({ isMatched }) => isMatched, resample),
    queued: estimateProportion(trials, ({ isQueued }) => isQueued, resample),
    queuedChange: trials[0].isBaselineQueued === undefined ? null : estimateQueuedChange(trials, resample),
    marked: estimateProportion(trials, ({ isMarked }) => isMarked, resample),
  };
}

function estimateQueuedChange(trials: readonly ScenarioTrial[], resample: Resampler): Estimate {
  const computeChange = prepareWeightedMean(trials, (trial) => Number(trial.isQueued) - Number(trial.isBaselineQueued));
  return resample((weights) => ({ change: computeChange(weights) })).change;
}
