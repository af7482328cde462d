import { sum } from "../../../math/statistics.js";
import type { Scorer, TrainingSet } from "./detector.js";
import { createStandardizer } from "./standardize.js";

/** A one-class statistical detector: the sum over timings of exp(−z² / 2), where z is the standard score. */
export function trainGaussian({ genuine }: TrainingSet): Scorer {
  const standardize = createStandardizer(genuine);
  return (probe) => sum(standardize(probe).map((z) => Math.exp(-(z * z) / 2)));
}
