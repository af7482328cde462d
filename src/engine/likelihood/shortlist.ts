import { estimateTypist } from "./backfitting.js";
import { OFFSET_CODEBOOK } from "./codebooks.js";
import type { Observations } from "./observations.js";
import { SHORTLIST } from "./parameters.js";
import type { Probe } from "./probe.js";
import type { Profile, TimingProfile } from "./profile.js";
import type { IndexRange } from "./sittings.js";
import { mapTimings, type PerTiming } from "./types.js";

/**
 * A second-order expansion of a probe's log-likelihood in the offsets that the probe determines best. An offset x
 * contributes `gradient × x − precision × x² / 2`.
 */
interface QuadraticApproximation {
  cells: Uint16Array;
  gradients: Float64Array;
  precisions: Float64Array;
  level: number;
  levelVariance: number;
}

/** Shared by all galleries that a probe is compared with, and freed with it. */
const approximations = new WeakMap<Probe, PerTiming<QuadraticApproximation>>();

/**
 * The indices of the `count` profiles with the highest approximate scores, best first. It reads a few dozen offsets per
 * profile and no keystrokes, so it is some hundred times faster than `scoreProfiles`, and much less accurate.
 */
export function selectShortlist(probe: Probe, profiles: readonly Profile[], count: number): number[] {
  const { hold, latency } = getApproximations(probe);
  const scores = profiles.map(
    ({ timings }) => computeApproximateScore(hold, timings.hold) + computeApproximateScore(latency, timings.latency),
  );
  return [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, count);
}

function getApproximations(probe: Probe): PerTiming<QuadraticApproximation> {
  let approximation = approximations.get(probe);
  if (!approximation) {
    approximation = mapTimings((timing) => buildApproximation(probe.timings[timing], probe.sequence.sittings));
    approximations.set(probe, approximation);
  }
  return approximation;
}

function buildApproximation(observations: Observations, sittings: readonly IndexRange[]): QuadraticApproximation {
  const { priorVariances } = observations.model;
  const { offsets, offsetVariances, level, levelVariance } = estimateTypist(observations, sittings);
  const computeVarianceRatio = (cell: number): number => offsetVariances[cell] / priorVariances[cell];
  const informativeCells: number[] = [];
  for (let cell = 0; cell < offsets.length; cell++) {
    if (computeVarianceRatio(cell) < SHORTLIST.maxVarianceRatio) informativeCells.push(cell);
  }
  informativeCells.sort((a, b) => computeVarianceRatio(a) - computeVarianceRatio(b));
  // Ascending order lets each profile be read sequentially.
  const cells = Uint16Array.from(informativeCells.slice(0, SHORTLIST.maxCellCount)).sort();

  const gradients = new Float64Array(cells.length);
  const precisions = new Float64Array(cells.length);
  cells.forEach((cell, index) => {
    // Dividing the posterior by the prior leaves the likelihood. The damping adds the mismatch variance to it.
    const dataPrecision = 1 / offsetVariances[cell] - 1 / priorVariances[cell];
    const damping = 1 + dataPrecision * SHORTLIST.mismatchVarianceRatio * priorVariances[cell];
    gradients[index] = offsets[cell] / offsetVariances[cell] / damping;
    precisions[index] = dataPrecision / damping;
  });
  return { cells, gradients, precisions, level, levelVariance };
}

function computeApproximateScore(approximation: QuadraticApproximation, profile: TimingProfile): number {
  const { cells, gradients, precisions, level, levelVariance } = approximation;
  const { offsets } = profile;
  const { values } = OFFSET_CODEBOOK;
  let total = 0;
  for (let index = 0; index < cells.length; index++) {
    const offset = values[offsets[cells[index]]];
    total += offset * (gradients[index] - 0.5 * offset * precisions[index]);
  }
  // The penalty for the difference in level has the form of Student's t with 6 degrees of freedom.
  return total - SHORTLIST.levelWeight * Math.log1p((level - profile.level) ** 2 / (6 * levelVariance));
}
