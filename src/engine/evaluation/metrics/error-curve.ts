import { bisectLeft, bisectRight } from "d3-array";
import { sum } from "../../math/statistics.js";
import { type Trial, getTrialWeight, type Weights } from "./resampling.js";

export interface ScoredTrial extends Trial {
  /** A higher score favors the claim. */
  score: number;
}

export interface ErrorPoint {
  /** The false acceptance rate: the fraction of impostor trials at or above a threshold. */
  far: number;
  /** The false rejection rate: the fraction of genuine trials below that threshold. */
  frr: number;
}

/** The vertices of a piecewise linear curve, in order of increasing threshold. */
export type ErrorCurve = ErrorPoint[];

/** Bins the trials once, and returns a function from bootstrap weights (by default all 1) to the error curve. */
export function prepareErrorCurve(
  genuine: readonly ScoredTrial[],
  impostor: readonly ScoredTrial[],
): (weights?: Weights) => ErrorCurve {
  // The curve has vertices only at genuine scores. Odd bins hold those scores, and even bins the intervals around them.
  const genuineScores = Float64Array.from(new Set(genuine.map(({ score }) => score))).sort();
  const binCount = 2 * genuineScores.length + 1;
  const getBinIndex = ({ score }: ScoredTrial): number =>
    bisectLeft(genuineScores, score) + bisectRight(genuineScores, score);

  const createHistogramBuilder = (trials: readonly ScoredTrial[]): ((weights?: Weights) => Float64Array) => {
    const binIndices = Uint32Array.from(trials, getBinIndex);
    return (weights) => {
      const counts = new Float64Array(binCount);
      for (let index = 0; index < binIndices.length; index++) {
        counts[binIndices[index]] += weights ? getTrialWeight(trials[index], weights) : 1;
      }
      return counts;
    };
  };
  const countGenuine = createHistogramBuilder(genuine);
  const countImpostor = createHistogramBuilder(impostor);
  return (weights) => accumulateErrorRates(countGenuine(weights), countImpostor(weights));
}

function accumulateErrorRates(genuine: Float64Array, impostor: Float64Array): ErrorCurve {
  const genuineTotal = sum(genuine);
  const impostorTotal = sum(impostor);
  let rejected = 0;
  let accepted = impostorTotal;
  const curve = [{ far: 1, frr: 0 }];
  genuine.forEach((count, binIndex) => {
    rejected += count;
    accepted -= impostor[binIndex];
    curve.push({ far: accepted / impostorTotal, frr: rejected / genuineTotal });
  });
  return curve;
}

/** The rate at which FAR = FRR. NaN if there are no genuine trials or no impostor trials. */
export function computeEqualErrorRate(curve: ErrorCurve): number {
  const crossingIndex = curve.findIndex(({ far, frr }) => frr >= far);
  if (crossingIndex < 0) return NaN;
  const before = curve[crossingIndex - 1];
  const after = curve[crossingIndex];
  const gapBefore = before.far - before.frr;
  const gapAfter = after.frr - after.far;
  return before.frr + ((after.frr - before.frr) * gapBefore) / (gapBefore + gapAfter);
}

/** The lowest FRR of any threshold whose FAR is at most `maxFar`. */
export function findFrrAtFar(curve: ErrorCurve, maxFar: number): number {
  return curve.find(({ far }) => far <= maxFar)?.frr ?? NaN;
}
