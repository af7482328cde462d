import { computeMean, sum } from "../../../math/statistics.js";
import type { Scorer, TrainingSet } from "./detector.js";
import { createStandardizer } from "./standardize.js";

/** A one-class distance detector: the sum of each timing's distance from its mean, in mean absolute deviations. */
export function trainScaledManhattan({ genuine }: TrainingSet): Scorer {
  const standardize = createStandardizer(genuine, computeMeanAbsoluteDeviation);
  return (probe) => -sum(standardize(probe).map(Math.abs));
}

function computeMeanAbsoluteDeviation(values: readonly number[]): number {
  const center = computeMean(values);
  return computeMean(values.map((value) => Math.abs(value - center)));
}
