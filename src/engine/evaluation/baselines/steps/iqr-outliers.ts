import { createSeededRandom } from "../../../math/random.js";
import { computeQuantile } from "../../../math/statistics.js";
import { toKnownColumns, type Timings } from "../../../phrase/timings.js";
import { mapUserSamples, type Step } from "./step.js";

/** Tukey's fences, in interquartile ranges beyond the quartiles. */
const FENCE_IQR_MULTIPLE = 1.5;
const SEED = 1;

/** Replaces each training timing outside the fences with a random inlier of the same user (Killourhy and Maxion). */
export const replaceIqrOutliers: Step = (detector) => (training) => detector(mapUserSamples(training, replaceOutliers));

function replaceOutliers(samples: readonly Timings[]): Timings[] {
  const random = createSeededRandom(SEED);
  const cleaners = toKnownColumns(samples).map((values) => {
    const isOutlier = createOutlierTest(values);
    const inliers = values.filter((value) => !isOutlier(value));
    return (timing: number): number => (isOutlier(timing) ? inliers[random.drawInteger(inliers.length)] : timing);
  });
  return samples.map((timings) => timings.map((timing, index) => cleaners[index](timing)));
}

function createOutlierTest(values: readonly number[]): (value: number) => boolean {
  const lowerQuartile = computeQuantile(values, 0.25);
  const upperQuartile = computeQuantile(values, 0.75);
  const margin = FENCE_IQR_MULTIPLE * (upperQuartile - lowerQuartile);
  return (value) => value < lowerQuartile - margin || value > upperQuartile + margin;
}
