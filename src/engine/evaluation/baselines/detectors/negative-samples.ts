import { createSeededRandom } from "../../../math/random.js";
import { computeStandardDeviation } from "../../../math/statistics.js";
import { toKnownColumns, type Timings } from "../../../phrase/timings.js";
import type { TrainingSet } from "./detector.js";

/** With a cohort of 25, this gives 200 samples, as many as the enrollment of the CMU protocol. */
const SAMPLE_COUNT_PER_USER = 8;
/** Enough to cover the space around a small enrollment. */
const MIN_SYNTHETIC_SAMPLE_COUNT = 100;
/** In standard deviations of the genuine samples: about the typical distance between two users' timings. */
const NOISE_SCALE = 2;
const SEED = 1;

/** The cohort's newest samples or, without a cohort, the genuine samples with Gaussian noise added. */
export function buildNegativeSamples({ genuine, cohort }: TrainingSet): Timings[] {
  if (cohort.length > 0) return cohort.flatMap((samples) => samples.slice(0, SAMPLE_COUNT_PER_USER));
  const random = createSeededRandom(SEED);
  const noiseScales = toKnownColumns(genuine).map((values) => NOISE_SCALE * computeStandardDeviation(values));
  return Array.from({ length: Math.max(MIN_SYNTHETIC_SAMPLE_COUNT, genuine.length) }, (_, index) =>
    genuine[index % genuine.length].map((timing, column) => timing + noiseScales[column] * random.drawNormal()),
  );
}
