import { DEGREES_OF_FREEDOM, LATENCY_DEGREES_OF_FREEDOM, KIND_WEIGHTS } from "./parameters.js";
import { type PhraseProfile, computeResidualWeight } from "./profile.js";
import { isKnown, type TimingKind, getTimingKind, TIMING_KINDS, type Timings } from "./timings.js";

/** Iterations of `estimateShift`. Further iterations barely change the result. */
const ITERATION_COUNT = 3;

/**
 * The log density of log-scale timings under `profile`, up to a constant per known timing. A change of pace or of key
 * pressure moves all timings of a kind together, so each kind has a shared shift with a normal prior.
 */
export function computeLogDensity(probe: Timings, profile: PhraseProfile): number {
  return TIMING_KINDS.reduce(
    (total, kind, kindIndex) =>
      total + KIND_WEIGHTS[kind] * computeKindLogDensity(probe, profile, kindIndex, profile.shiftScales[kind]),
    0,
  );
}

function computeKindLogDensity(probe: Timings, profile: PhraseProfile, kindIndex: number, shiftScale: number): number {
  const shift = estimateShift(probe, profile, kindIndex, shiftScale);
  let total = 0;
  let precision = 0;
  for (let index = kindIndex; index < probe.length; index += TIMING_KINDS.length) {
    if (!isKnown(probe[index])) continue;
    const variance = profile.variances[index];
    const residual = probe[index] - profile.centers[index] - shift;
    const degreesOfFreedom = getDegreesOfFreedom(getTimingKind(index), residual);
    total -= (degreesOfFreedom + 1) * Math.log1p(residual ** 2 / variance / degreesOfFreedom) + Math.log(variance);
    precision += 1 / variance;
  }
  // Laplace's approximation to the integral over shifts.
  return (total - (shift / shiftScale) ** 2 - Math.log1p(precision * shiftScale ** 2)) / 2;
}

function getDegreesOfFreedom(kind: TimingKind, residual: number): number {
  if (kind === "PR") return DEGREES_OF_FREEDOM;
  return residual > 0 ? LATENCY_DEGREES_OF_FREEDOM.slow : LATENCY_DEGREES_OF_FREEDOM.fast;
}

function estimateShift(
  probe: Timings,
  { centers, variances }: PhraseProfile,
  kindIndex: number,
  shiftScale: number,
): number {
  let shift = 0;
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    let gradient = 0;
    let precision = 1 / shiftScale ** 2;
    for (let index = kindIndex; index < probe.length; index += TIMING_KINDS.length) {
      if (!isKnown(probe[index])) continue;
      const residual = probe[index] - centers[index];
      const weight = computeResidualWeight(residual - shift, variances[index]) / variances[index];
      gradient += weight * residual;
      precision += weight;
    }
    shift = gradient / precision;
  }
  return shift;
}
