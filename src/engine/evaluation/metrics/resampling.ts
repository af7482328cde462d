import { rollups } from "d3-array";
import { sum } from "../../math/statistics.js";
import { createSeededRandom } from "../../math/random.js";
import { computeQuantile } from "../../math/statistics.js";
import { type Interval, computeWilsonInterval } from "./interval.js";

/** One comparison of a probe with a profile. Both fields are indices into `Study.people`, equal in a genuine trial. */
export interface Trial {
  typist: number;
  claimed: number;
}

/** A metric with its 95% confidence interval. */
export interface Estimate extends Interval {
  value: number;
}

/** The number of times that each user occurs in a bootstrap resample. */
export type Weights = Float64Array;

/** Computes metrics on the full sample, and again on each bootstrap resample for their confidence intervals. */
export type Resampler = <Name extends string>(
  computeMetrics: (weights: Weights) => Record<Name, number>,
) => Record<Name, Estimate>;

/** Enough to estimate an interval's bounds to about 5% of its width. */
const RESAMPLE_COUNT = 500;
const SEED = 1;
const TAIL_PROBABILITY = 0.025;

/** The percentile bootstrap. It resamples users rather than trials, because one user's trials are correlated. */
export function createResampler(userCount: number): Resampler {
  const random = createSeededRandom(SEED);
  const unitWeights = new Float64Array(userCount).fill(1);
  const resampleWeights = Array.from({ length: RESAMPLE_COUNT }, () => {
    const weights = new Float64Array(userCount);
    for (let draw = 0; draw < userCount; draw++) weights[random.drawInteger(userCount)]++;
    return weights;
  });

  return <Name extends string>(computeMetrics: (weights: Weights) => Record<Name, number>) => {
    const resampled = resampleWeights.map((weights) => computeMetrics(weights));
    const estimates = Object.entries<number>(computeMetrics(unitWeights)).map(([name, value]) => {
      const values = resampled.map((metrics) => metrics[name as Name]);
      return [name, toEstimate(value, values)];
    });
    return Object.fromEntries(estimates) as Record<Name, Estimate>;
  };
}

function toEstimate(value: number, resampled: readonly number[]): Estimate {
  // A metric is NaN in a resample that contains no user of a small group.
  const values = resampled.filter((resampledValue) => !Number.isNaN(resampledValue));
  return { value, low: computeQuantile(values, TAIL_PROBABILITY), high: computeQuantile(values, 1 - TAIL_PROBABILITY) };
}

/** An impostor trial involves two users, so its weight is the product of theirs. */
export function getTrialWeight({ typist, claimed }: Trial, weights: Weights): number {
  return typist === claimed ? weights[typist] : weights[typist] * weights[claimed];
}

/** Aggregates the trials once, and returns a function from bootstrap weights to the weighted mean of `getValue`. */
export function prepareWeightedMean<TrialType extends Trial>(
  trials: readonly TrialType[],
  getValue: (trial: TrialType) => number,
): (weights: Weights) => number {
  const pairs = rollups(
    trials,
    (pairTrials) => ({ trial: pairTrials[0], count: pairTrials.length, total: sum(pairTrials.map(getValue)) }),
    ({ typist, claimed }) => `${typist} ${claimed}`,
  ).map(([, pair]) => pair);

  return (weights) => {
    let count = 0;
    let total = 0;
    for (const pair of pairs) {
      const weight = getTrialWeight(pair.trial, weights);
      count += weight * pair.count;
      total += weight * pair.total;
    }
    return total / count;
  };
}

/** Estimates the fraction of `trials` that satisfy `predicate`. */
export function estimateProportion<TrialType extends Trial>(
  trials: readonly TrialType[],
  predicate: (trial: TrialType) => boolean,
  resample: Resampler,
): Estimate {
  const computeProportion = prepareWeightedMean(trials, (trial) => Number(predicate(trial)));
  const { proportion } = resample((weights) => ({ proportion: computeProportion(weights) }));
  return mergeWithWilsonInterval(proportion, trials.length);
}

/** The bootstrap interval of a rate with no observed errors has zero width, so it is extended to include Wilson's. */
export function mergeWithWilsonInterval({ value, low, high }: Estimate, trialCount: number): Estimate {
  const wilson = computeWilsonInterval(value, trialCount);
  return { value, low: Math.min(low, wilson.low), high: Math.max(high, wilson.high) };
}
