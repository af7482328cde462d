import type { Timings } from "../../../phrase/timings.js";
import { mapUserSamples, type Step } from "./step.js";

/** Removes training timings above `thresholdMs`: 500 in Gaines et al., 750 in Umphress and Williams. */
export function createOutlierThresholdStep(thresholdMs: number): Step {
  const removeOutliers = (timings: Timings): Timings => timings.map((timing) => (timing > thresholdMs ? NaN : timing));
  return (detector) => (training) => detector(mapUserSamples(training, (samples) => samples.map(removeOutliers)));
}
