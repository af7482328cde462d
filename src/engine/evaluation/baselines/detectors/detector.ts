import type { Timings } from "../../../phrase/timings.js";

/** A detector's training data. Each user's samples are newest first. */
export interface TrainingSet {
  genuine: readonly Timings[];
  /** Empty for one-class training. */
  cohort: readonly (readonly Timings[])[];
}

/** A higher score favors the user who typed the `genuine` samples. */
export type Scorer = (probe: Timings) => number;

/** Trains a scorer. A timing that is unknown in every `genuine` sample does not affect the score. */
export type Detector = (training: TrainingSet) => Scorer;
