import type { Detector, TrainingSet } from "../detectors/detector.js";
import type { Timings } from "../../../phrase/timings.js";

/** A preprocessing step: wraps a detector so that it trains on transformed data. */
export type Step = (detector: Detector) => Detector;

/** Applies `transform` to each user's samples separately. */
export function mapUserSamples(
  { genuine, cohort }: TrainingSet,
  transform: (samples: readonly Timings[]) => Timings[],
): TrainingSet {
  return { genuine: transform(genuine), cohort: cohort.map((samples) => transform(samples)) };
}

/** Sets every timing that fails `isKept` to NaN in the training set, so detectors also ignore it in probes. */
export function selectTimings(training: TrainingSet, isKept: (index: number) => boolean): TrainingSet {
  const maskTimings = (timings: Timings): Timings => timings.map((timing, index) => (isKept(index) ? timing : NaN));
  return mapUserSamples(training, (samples) => samples.map(maskTimings));
}
