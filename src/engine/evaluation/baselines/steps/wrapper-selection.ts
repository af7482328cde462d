import { toKnownColumns } from "../../../phrase/timings.js";
import { selectTimings, type Step } from "./step.js";
import { createEerEstimator } from "./validation.js";

/** One pass of backward elimination: a timing is dropped if the estimated EER is lower without it. */
export const applyWrapperSelection: Step = (detector) => (training) => {
  const estimateEer = createEerEstimator(detector, training);
  const keptIndices = new Set(
    toKnownColumns(training.genuine).flatMap((values, index) => (values.length > 0 ? [index] : [])),
  );
  let lowestEer = estimateEer((index) => keptIndices.has(index));
  for (const candidate of [...keptIndices]) {
    if (lowestEer === 0 || keptIndices.size === 1) break;
    const eer = estimateEer((index) => keptIndices.has(index) && index !== candidate);
    if (eer >= lowestEer) continue;
    lowestEer = eer;
    keptIndices.delete(candidate);
  }
  return detector(selectTimings(training, (index) => keptIndices.has(index)));
};
