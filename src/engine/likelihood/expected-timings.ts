import { OFFSET_CODEBOOK } from "./codebooks.js";
import type { Observations } from "./observations.js";
import type { Probe } from "./probe.js";
import type { Profile, TimingProfile } from "./profile.js";
import { mapTimings, type PerTiming } from "./types.js";

/** In ms, for each keystroke. Null where the timing is missing or is excluded from scoring. */
export type KeystrokeTimings = PerTiming<(number | null)[]>;

/** The holds and latencies that are scored. */
export function getObservedTimings({ sequence }: Probe): KeystrokeTimings {
  return mapTimings((timing) => Array.from(sequence[timing], (timeMs) => (Number.isNaN(timeMs) ? null : timeMs)));
}

/**
 * The timings that `profile` predicts for the probe's keystrokes at the typist's mean level, without adapting to the
 * probe. `POPULATION_PROFILE` gives the population's timings.
 */
export function computeExpectedTimings(probe: Probe, profile: Profile): KeystrokeTimings {
  return mapTimings((timing) => {
    const observations = probe.timings[timing];
    const { design, unit } = observations.model;
    const expectedTimes = new Array<number | null>(probe.keystrokeCount).fill(null);
    observations.keystrokeIndices.forEach((keystrokeIndex, row) => {
      // Removing the residual from the observed log timing leaves the prediction.
      const residual = observations.values[row] - predictValue(observations, row, profile.timings[timing]);
      const paddedMs = (probe.sequence[timing][keystrokeIndex] + design.paddingMs) * Math.exp(-residual * unit);
      expectedTimes[keystrokeIndex] = Math.max(0, paddedMs - design.paddingMs);
    });
    return expectedTimes;
  });
}

function predictValue(
  { model, loadings, cells, regressors }: Observations,
  row: number,
  { level, offsets }: TimingProfile,
): number {
  const { componentCount } = model;
  const termCount = model.design.terms.length;
  let value = level;
  for (let component = 0; component < componentCount; component++) {
    value += loadings[row * componentCount + component] * OFFSET_CODEBOOK.values[offsets[component]];
  }
  for (let index = row * termCount; index < (row + 1) * termCount; index++) {
    value += regressors[index] * OFFSET_CODEBOOK.values[offsets[cells[index]]];
  }
  return value;
}
