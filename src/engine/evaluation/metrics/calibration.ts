import { bisectRight, range } from "d3-array";
import type { ScoredTrial } from "./error-curve.js";
import { type Estimate, type Resampler, prepareWeightedMean } from "./resampling.js";

/** In log10 likelihood ratio. */
const BIN_EDGES = [-3, -2, -1, 0, 1, 2, 3];

/** The trials whose score is in [`from`, `to`). A null bound is infinite. */
export interface ReliabilityBin {
  from: number | null;
  to: number | null;
  genuineTrials: number;
  impostorTrials: number;
  /**
   * log10 of the fraction of genuine trials in the bin over the fraction of impostor trials in it. It lies within the
   * bin if the scores are well calibrated. Null if either fraction is 0.
   */
  observed: number | null;
}

export interface Calibration {
  /** Brümmer and du Preez's log-likelihood-ratio cost, in bits: 0 is perfect, and a constant ratio of 1 costs 1. */
  cllr: Estimate;
  reliability: ReliabilityBin[];
}

/** Measures the calibration of scores as log10 likelihood ratios. Null if `genuine` or `impostor` is empty. */
export function computeCalibration(
  genuine: readonly ScoredTrial[],
  impostor: readonly ScoredTrial[],
  resample: Resampler,
): Calibration | null {
  if (genuine.length === 0 || impostor.length === 0) return null;
  const computeGenuineCost = prepareWeightedMean(genuine, ({ score }) => Math.log2(1 + 10 ** -score));
  const computeImpostorCost = prepareWeightedMean(impostor, ({ score }) => Math.log2(1 + 10 ** score));
  const { cllr } = resample((weights) => ({ cllr: (computeGenuineCost(weights) + computeImpostorCost(weights)) / 2 }));
  return { cllr, reliability: computeReliability(genuine, impostor) };
}

function computeReliability(genuine: readonly ScoredTrial[], impostor: readonly ScoredTrial[]): ReliabilityBin[] {
  const bins = range(BIN_EDGES.length + 1).map((binIndex) => {
    const isInBin = ({ score }: ScoredTrial): boolean => bisectRight(BIN_EDGES, score) === binIndex;
    const genuineTrials = genuine.filter(isInBin).length;
    const impostorTrials = impostor.filter(isInBin).length;
    const observed = Math.log10(genuineTrials / genuine.length / (impostorTrials / impostor.length));
    return {
      from: BIN_EDGES[binIndex - 1] ?? null,
      to: BIN_EDGES[binIndex] ?? null,
      genuineTrials,
      impostorTrials,
      observed: Number.isFinite(observed) ? observed : null,
    };
  });
  return bins.filter(({ genuineTrials, impostorTrials }) => genuineTrials + impostorTrials > 0);
}
