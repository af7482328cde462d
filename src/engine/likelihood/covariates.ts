import { MODIFIER_CLASS, SHIFT_CLASS } from "./key-classes.js";
import { MAX_PREVIOUS_RESIDUAL, ROLLOVER_RANGE_MS } from "./parameters.js";
import type { Sequence } from "./sequence.js";
import type { CovariateName } from "./types.js";

/** One log timing of each keystroke, in units. */
export interface StandardizedTimings {
  /** The population's mean in the keystroke's context, minus its grand mean. */
  populationMeans: Float64Array;
  /** The residual from the population's mean in that context. NaN if the timing is missing. */
  values: Float64Array;
}

/** Returns a value for each keystroke. A term with a covariate fits the typist's slope on it. */
type Covariate = (sequence: Sequence, timings: StandardizedTimings) => Float64Array;

export const COVARIATES: Record<CovariateName, Covariate> = {
  nextLatency: computeNextLatencyCovariate,
  previousResidual: computePreviousResidualCovariate,
  populationMean: getPopulationMeans,
  modifier: computeModifierIndicator,
  repeatedKey: computeRepeatedKeyIndicator,
};

/** Typists who use rollover release a key as they press the next, so their holds depend on the next latency. */
function computeNextLatencyCovariate(sequence: Sequence): Float64Array {
  const { min, max } = ROLLOVER_RANGE_MS;
  const logLatencies = sequence.nextLatency.map((latency) => 3 * Math.log(clamp(latency, min, max) + 30));
  return centerBySitting(logLatencies, sequence);
}

/** A lag-1 autoregressive term. Some typists follow a slow keystroke with a fast one, and others with a slow one. */
function computePreviousResidualCovariate(sequence: Sequence, { values }: StandardizedTimings): Float64Array {
  const residuals = sequence.latency.map((latency, index) => (Number.isNaN(latency) ? NaN : values[index - 1]));
  return centerBySitting(residuals, sequence).map((value) =>
    clamp(value, -MAX_PREVIOUS_RESIDUAL, MAX_PREVIOUS_RESIDUAL),
  );
}

/** Typists differ in how much they slow down in the contexts that are slow for the population. */
function getPopulationMeans(_: Sequence, { populationMeans }: StandardizedTimings): Float64Array {
  return populationMeans;
}

function computeModifierIndicator({ key }: Sequence): Float64Array {
  return new Float64Array(key).map((keyClass) => Number(keyClass === SHIFT_CLASS || keyClass === MODIFIER_CLASS));
}

function computeRepeatedKeyIndicator({ key, previous }: Sequence): Float64Array {
  return new Float64Array(key).map((keyClass, index) => Number(keyClass === previous[index]));
}

function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}

/** Subtracts each sitting's mean in place, so that the slope is not confounded with the level. NaN becomes 0. */
function centerBySitting(values: Float64Array, { sittings }: Sequence): Float64Array {
  for (const { start, end } of sittings) {
    let total = 0;
    let count = 0;
    for (let index = start; index < end; index++) {
      if (Number.isNaN(values[index])) continue;
      total += values[index];
      count++;
    }
    for (let index = start; index < end; index++) {
      values[index] = Number.isNaN(values[index]) ? 0 : values[index] - total / count;
    }
  }
  return values;
}
