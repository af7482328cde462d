import { computeStandardDeviation } from "../../../math/statistics.js";
import { toKnownColumns } from "../../../phrase/timings.js";
import { selectTimings, type Step } from "./step.js";

/** The best value in Boechat et al. */
const KEPT_FRACTION = 0.7;

/** Keeps the timings with the lowest variance in the genuine samples. */
export const applyFilterSelection: Step = (detector) => (training) => {
  const indicesByVariance = toKnownColumns(training.genuine)
    .flatMap((values, index) =>
      values.length > 0 ? [{ index, standardDeviation: computeStandardDeviation(values) }] : [],
    )
    .sort((a, b) => a.standardDeviation - b.standardDeviation)
    .map(({ index }) => index);
  const keptIndices = new Set(indicesByVariance.slice(0, Math.ceil(KEPT_FRACTION * indicesByVariance.length)));
  return detector(selectTimings(training, (index) => keptIndices.has(index)));
};
