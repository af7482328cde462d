import { computeMean, computeStandardDeviation } from "../../../math/statistics.js";
import { getTimingKind, TIMING_KINDS, type Timings } from "../../../phrase/timings.js";
import { mapUserSamples, type Step } from "./step.js";

/** The K at which the logistic curve is closest to the normal distribution function, in squared error. */
const STEEPNESS = 1.7;

/**
 * Filho and Freire's normalization, g(x) = 1 / (1 + exp(−K (ln x − μ) / σ)), where μ and σ are estimated from the
 * logarithms of the training holds and PP latencies. It changes the unit, so it is also applied to probes.
 */
export const applyLogNormalization: Step = (detector) => (training) => {
  const normalize = createNormalizer([training.genuine, ...training.cohort].flat());
  const score = detector(mapUserSamples(training, (samples) => samples.map(normalize)));
  return (probe) => score(normalize(probe));
};

function createNormalizer(rows: readonly Timings[]): (timings: Timings) => Timings {
  const logarithms = rows
    .flatMap((timings) => timings.filter((timing, index) => timing > 0 && getTimingKind(index) !== "RP"))
    .map(Math.log);
  const center = computeMean(logarithms);
  const standardDeviation = computeStandardDeviation(logarithms);
  const transform = (timing: number): number =>
    1 / (1 + Math.exp((-STEEPNESS * (Math.log(timing) - center)) / standardDeviation));

  // RP can be negative, so it is recomputed as the transformed PP minus the transformed previous hold.
  return (timings) =>
    timings.map((timing, index) => {
      if (getTimingKind(index) !== "RP") return transform(timing);
      const characterOffset = index - TIMING_KINDS.indexOf("RP");
      return (
        transform(timings[characterOffset + TIMING_KINDS.indexOf("PP")]) -
        transform(timings[characterOffset - TIMING_KINDS.length + TIMING_KINDS.indexOf("PR")])
      );
    });
}
