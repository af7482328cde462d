import { selectQuantile } from "../math/statistics.js";
import { type ContextTreeOptions, getDistanceWeight } from "./parameters.js";
import { getTimelineLength } from "./units.js";
import type { GlobalDistances } from "./votes.js";
import { FEATURES } from "./words.js";

type Metric = ContextTreeOptions["distance"];

/** A median above its upper bound can't win a vote, so it need not be computed. */
export type MedianBounds = Record<"median" | "weightedMedian", number>;

export const NO_MEDIAN_BOUNDS: Readonly<MedianBounds> = { median: Infinity, weightedMedian: Infinity };
const PRUNED_MEDIAN = Infinity;
const FEATURE_COUNT = FEATURES.length;

// Jest runs code in a `vm` context, where looking up a global costs more than these functions do.
const { abs, sqrt } = Math;
const { isNaN } = Number;

/**
 * The distances of one probe's matches in one model. A match is a word, or part of one, that was found in a tree. Its
 * depth is its number of letters. The buffer is reused for each model.
 */
export class MatchBuffer {
  count = 0;
  /** The four distances of the latest match, in the order of `FEATURES`. */
  readonly latestDistances = new Float64Array(FEATURE_COUNT);
  /** The paper's md of each match: the mean of its four distances, divided by its depth. */
  readonly meanDistances: Float64Array;
  /** The paper's wmd: the same with a weighted mean. NaN if all four weights are 0. */
  readonly weightedMeanDistances: Float64Array;

  constructor(
    capacity: number,
    private readonly metric: Metric,
  ) {
    this.meanDistances = new Float64Array(capacity);
    this.weightedMeanDistances = new Float64Array(capacity);
  }

  /**
   * Adds the match between the probe's timeline at `probeOffset` and the model's mean timeline at `meanOffset`.
   * Computes equation 2 for all four features in one pass: PP is a hold plus the next flight, and RR is a flight plus
   * the next hold.
   */
  addMatch(depth: number, timelines: Float64Array, probeOffset: number, means: Float64Array, meanOffset: number): void {
    const { metric } = this;
    const length = getTimelineLength(depth);
    let holdDelta = timelines[probeOffset] - means[meanOffset];
    let totalPR = accumulateDistance(metric, 0, holdDelta);
    let totalRP = 0;
    let totalPP = 0;
    let totalRR = 0;
    for (let index = 1; index < length; index += 2) {
      const flightDelta = timelines[probeOffset + index] - means[meanOffset + index];
      totalRP = accumulateDistance(metric, totalRP, flightDelta);
      totalPP = accumulateDistance(metric, totalPP, holdDelta + flightDelta);
      holdDelta = timelines[probeOffset + index + 1] - means[meanOffset + index + 1];
      totalPR = accumulateDistance(metric, totalPR, holdDelta);
      totalRR = accumulateDistance(metric, totalRR, flightDelta + holdDelta);
    }
    const { latestDistances } = this;
    latestDistances[0] = finalizeDistance(metric, totalPR);
    latestDistances[1] = finalizeDistance(metric, totalRP);
    latestDistances[2] = finalizeDistance(metric, totalPP);
    latestDistances[3] = finalizeDistance(metric, totalRR);
    this.appendLatestDistances(depth);
  }

  copyLatestMatch(): void {
    const index = this.count++;
    this.meanDistances[index] = this.meanDistances[index - 1];
    this.weightedMeanDistances[index] = this.weightedMeanDistances[index - 1];
  }

  /** Appends the md and wmd of `latestDistances`: equations 3 and 4, with their loops unrolled for speed. */
  appendLatestDistances(depth: number): void {
    const { latestDistances } = this;
    const index = this.count++;
    const PR = latestDistances[0];
    const RP = latestDistances[1];
    const PP = latestDistances[2];
    const RR = latestDistances[3];
    this.meanDistances[index] = (PR + RP + PP + RR) / (FEATURE_COUNT * depth);
    const weightPR = getDistanceWeight(PR);
    const weightRP = getDistanceWeight(RP);
    const weightPP = getDistanceWeight(PP);
    const weightRR = getDistanceWeight(RR);
    this.weightedMeanDistances[index] =
      (weightPR * PR + weightRP * RP + weightPP * PP + weightRR * RR) /
      ((weightPR + weightRP + weightPP + weightRR) * depth);
  }

  /**
   * Equations 5 and 6. A median that is certainly above its bound is returned as Infinity. This reorders
   * `meanDistances` and `weightedMeanDistances`.
   */
  computeGlobalDistances(bounds: MedianBounds = NO_MEDIAN_BOUNDS): GlobalDistances | null {
    const { count, meanDistances, weightedMeanDistances } = this;
    if (count === 0) return null;
    let weightedCount = 0;
    for (let index = 0; index < count; index++) {
      if (!isNaN(weightedMeanDistances[index])) weightedMeanDistances[weightedCount++] = weightedMeanDistances[index];
    }
    const unweighted = computeMeanAndMedian(meanDistances, count, bounds.median);
    const weighted =
      weightedCount > 0 ? computeMeanAndMedian(weightedMeanDistances, weightedCount, bounds.weightedMedian) : null;
    return {
      mean: unweighted.mean,
      median: unweighted.median,
      weightedMean: weighted && weighted.mean,
      weightedMedian: weighted && weighted.median,
    };
  }
}

/** The median exceeds `bound` if less than half of the values are within it. Counting is much faster than selection. */
function computeMeanAndMedian(values: Float64Array, count: number, bound: number): { mean: number; median: number } {
  let total = 0;
  let withinBoundCount = 0;
  for (let index = 0; index < count; index++) {
    total += values[index];
    withinBoundCount += +(values[index] <= bound);
  }
  return {
    mean: total / count,
    median: 2 * withinBoundCount < count ? PRUNED_MEDIAN : selectQuantile(values, count, 0.5),
  };
}

function accumulateDistance(metric: Metric, total: number, delta: number): number {
  const magnitude = abs(delta);
  // A branchless max(total, magnitude).
  if (metric === "CHEBYSHEV") return (total + magnitude + abs(total - magnitude)) / 2;
  return total + (metric === "MANHATTAN" ? magnitude : magnitude * magnitude);
}

function finalizeDistance(metric: Metric, total: number): number {
  return metric === "EUCLIDEAN" ? sqrt(total) : total;
}
