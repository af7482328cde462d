import { computeMean, computeStandardDeviation } from "../math/statistics.js";
import { OUTLIER_Z_SCORE, TOLERANCE_MS } from "./parameters.js";

/** Samuelson's inequality: a z-score among n values is at most √(n − 1), so a smaller sample has no outlier. */
const MIN_SAMPLE_SIZE = OUTLIER_Z_SCORE ** 2 + 2;

/**
 * Takes the timelines of one word's instances, and removes those with an outlying interval in any of the four
 * features. If every instance has one, all are kept.
 */
export function removeOutliers(timelines: number[][]): number[][] {
  if (timelines.length < MIN_SAMPLE_SIZE) return timelines;

  const outlierIndices = new Set<number>();
  for (let index = 0; index < timelines[0].length; index++) {
    const holdsOrFlights = timelines.map((timeline) => timeline[index]);
    collectOutlierIndices(holdsOrFlights, outlierIndices);
    if (index === 0) continue;
    const pressOrReleaseLatencies = timelines.map((timeline) => timeline[index - 1] + timeline[index]);
    collectOutlierIndices(pressOrReleaseLatencies, outlierIndices);
  }
  return outlierIndices.size === timelines.length
    ? timelines
    : timelines.filter((_, index) => !outlierIndices.has(index));
}

function collectOutlierIndices(values: readonly number[], outlierIndices: Set<number>): void {
  const mean = computeMean(values);
  const maxDeviation = OUTLIER_Z_SCORE * computeStandardDeviation(values) + TOLERANCE_MS;
  values.forEach((value, index) => {
    if (Math.abs(value - mean) > maxDeviation) outlierIndices.add(index);
  });
}
