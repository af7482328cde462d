import { computeEqualErrorRate, prepareErrorCurve, type ScoredTrial } from "../../metrics/error-curve.js";
import { buildNegativeSamples } from "../detectors/negative-samples.js";
import type { Detector, TrainingSet } from "../detectors/detector.js";
import type { Timings } from "../../../phrase/timings.js";
import { selectTimings } from "./step.js";

/** The newest genuine samples are held out, as the best approximation of future probes. */
const VALIDATION_FRACTION = 1 / 3;

/**
 * Returns a function that estimates the equal error rate of a subset of timings, from training data alone. The detector
 * is trained one-class on the older genuine samples, so the cohort serves as unseen impostors.
 */
export function createEerEstimator(
  detector: Detector,
  training: TrainingSet,
): (isKept: (index: number) => boolean) => number {
  const validationCount = Math.ceil(VALIDATION_FRACTION * training.genuine.length);
  const validationSamples = training.genuine.slice(0, validationCount);
  const trainingSamples = training.genuine.slice(validationCount);
  const negativeSamples = buildNegativeSamples(training);
  return (isKept) => {
    const score = detector(selectTimings({ genuine: trainingSamples, cohort: [] }, isKept));
    const scoreProbes = (probes: readonly Timings[], typist: number): ScoredTrial[] =>
      probes.map((probe) => ({ typist, claimed: 0, score: score(probe) }));
    return computeEqualErrorRate(
      prepareErrorCurve(scoreProbes(validationSamples, 0), scoreProbes(negativeSamples, 1))(),
    );
  };
}
