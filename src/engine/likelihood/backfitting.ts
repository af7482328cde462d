import { computeMean } from "../math/statistics.js";
import { computeRobustWeight } from "../math/student-t.js";
import { computeBaseVariance, computeSidePrecision, getDegreesOfFreedom } from "./noise.js";
import { type Observations, toRowRange } from "./observations.js";
import { FIT_ITERATION_COUNT, LEVERAGE_FRACTION, SKEW_PRIOR_COUNT, VARIANCE_PRIOR_COUNT } from "./parameters.js";
import type { IndexRange } from "./sittings.js";

/** The approximate posterior of one typist's parameters, for one timing. */
export interface Estimate {
  /** The posterior mean of the level, in units. Positive for timings longer than the population's. */
  level: number;
  levelVariance: number;
  /** The posterior mean and variance of each offset. */
  offsets: Float64Array;
  offsetVariances: Float64Array;
  /** For each cell of each noise context, a factor on the noise's variance and one on its skew. */
  varianceFactors: Float64Array;
  skewFactors: Float64Array;
}

interface SittingFit {
  rows: IndexRange;
  level: number;
}

/**
 * Robust ridge regression. Each iteration recomputes the Student's t weights (iteratively reweighted least squares),
 * then fits each group of parameters to the residuals of the others (backfitting).
 */
export function estimateTypist(observations: Observations, sittings: readonly IndexRange[]): Estimate {
  const backfitter = new Backfitter(observations, sittings);
  for (let iteration = 0; iteration < FIT_ITERATION_COUNT; iteration++) {
    backfitter.updateWeights();
    backfitter.fitLevels();
    backfitter.fitOffsets();
    backfitter.fitNoise();
  }
  return backfitter.estimate;
}

class Backfitter {
  readonly estimate: Estimate;
  private readonly sittings: SittingFit[];

  // Indexed by row.
  private readonly residuals: Float64Array;
  /** The noise's precision times the robust weight. */
  private readonly weights: Float64Array;
  private readonly noiseVariances: Float64Array;
  private readonly noiseSkews: Float64Array;
  /** The variance of the row's prediction if the row were left out of the fit. */
  private readonly leaveOneOutVariances: Float64Array;

  // Indexed by cell.
  /** The precision that the rows contribute, without the prior's. */
  private readonly dataPrecisions: Float64Array;
  /** Accumulates each offset's gradient, which is then replaced by its step. */
  private readonly steps: Float64Array;

  constructor(
    private readonly observations: Observations,
    sittings: readonly IndexRange[],
  ) {
    const { model, rowCount, values, scales } = observations;
    const cellCount = model.priorVariances.length;
    const noiseCellCount = model.noiseContextStarts[model.design.noiseContexts.length];
    this.estimate = {
      level: 0,
      levelVariance: model.design.levelVariance,
      offsets: new Float64Array(cellCount),
      offsetVariances: model.priorVariances.slice(),
      varianceFactors: new Float64Array(noiseCellCount).fill(1),
      skewFactors: new Float64Array(noiseCellCount).fill(1),
    };
    this.residuals = values.slice();
    this.weights = new Float64Array(rowCount);
    this.noiseVariances = scales.map(computeBaseVariance);
    this.noiseSkews = new Float64Array(rowCount).fill(model.design.noise.skew);
    this.leaveOneOutVariances = new Float64Array(rowCount);
    this.dataPrecisions = new Float64Array(cellCount);
    this.steps = new Float64Array(cellCount);

    this.sittings = sittings
      .map((sitting) => ({ rows: toRowRange(observations, sitting), level: 0 }))
      .filter(({ rows }) => rows.end > rows.start);
    for (const sitting of this.sittings) {
      this.setSittingLevel(sitting, computeMean(values.subarray(sitting.rows.start, sitting.rows.end)));
    }
  }

  updateWeights(): void {
    const { residuals, weights, noiseVariances, noiseSkews } = this;
    const { noise } = this.observations.model.design;
    for (let row = 0; row < residuals.length; row++) {
      const residual = residuals[row];
      const precision = computeSidePrecision(residual, noiseVariances[row], noiseSkews[row]);
      const squaredDistance = precision * residual * residual;
      weights[row] = precision * computeRobustWeight(squaredDistance, getDegreesOfFreedom(residual, noise));
    }
  }

  /**
   * A normal hierarchical model. The typist's level is the precision-weighted mean of the sittings' levels and of the
   * prior mean 0, and each sitting's level is shrunk toward it. The sittings' levels absorb a change of keyboard.
   */
  fitLevels(): void {
    const { levelVariance, sittingVariance } = this.observations.model.design;
    const unpooledEstimates = this.sittings.map((sitting) => this.estimateUnpooledLevel(sitting));
    let precision = 1 / levelVariance;
    let weightedSum = 0;
    for (const { level, variance } of unpooledEstimates) {
      precision += 1 / (variance + sittingVariance);
      weightedSum += level / (variance + sittingVariance);
    }
    const typistLevel = weightedSum / precision;
    this.estimate.level = typistLevel;
    this.estimate.levelVariance = 1 / precision;
    unpooledEstimates.forEach(({ level, variance }, index) => {
      const reliability = sittingVariance / (sittingVariance + variance);
      this.setSittingLevel(this.sittings[index], typistLevel + reliability * (level - typistLevel));
    });
  }

  /** One sweep of coordinate descent over the principal components and then the terms. */
  fitOffsets(): void {
    this.dataPrecisions.fill(0);
    this.steps.fill(0);
    this.leaveOneOutVariances.fill(0);
    const { componentCount, design } = this.observations.model;
    for (let component = 0; component < componentCount; component++) this.fitComponent(component);
    for (let termIndex = 0; termIndex < design.terms.length; termIndex++) this.fitTerm(termIndex);
  }

  /**
   * Each row gives a one-observation estimate of the variance factor and the log skew factor. The cells average
   * them.
   */
  fitNoise(): void {
    const { residuals, weights, noiseVariances, noiseSkews, leaveOneOutVariances } = this;
    const { model, rowCount, scales } = this.observations;
    const { noise } = model.design;
    const rowVarianceFactors = new Float64Array(rowCount);
    const rowLogSkewFactors = new Float64Array(rowCount);
    for (let row = 0; row < rowCount; row++) {
      // An in-sample residual is biased toward 0, so it is inflated to approximate the leave-one-out residual.
      const residual = residuals[row] * (1 + LEVERAGE_FRACTION * leaveOneOutVariances[row] * weights[row]);
      const skew = noiseSkews[row];
      const precision = computeSidePrecision(residual, noiseVariances[row] + leaveOneOutVariances[row], skew);
      const squaredDistance = precision * residual * residual;
      // The EM update for the scale of Student's t. Its expectation is 1 if the variance is correct.
      const robustSquare = squaredDistance * computeRobustWeight(squaredDistance, getDegreesOfFreedom(residual, noise));
      rowVarianceFactors[row] = (robustSquare * noiseVariances[row]) / computeBaseVariance(scales[row]);
      // One step of gradient ascent on the log density with respect to the log skew.
      rowLogSkewFactors[row] =
        Math.log(skew / noise.skew) + (residual > 0 ? robustSquare : -robustSquare) - (skew - 1) / (skew + 1);
      noiseVariances[row] = computeBaseVariance(scales[row]);
    }
    noiseSkews.fill(noise.skew);
    model.design.noiseContexts.forEach((_, contextIndex) =>
      this.fitNoiseContext(contextIndex, rowVarianceFactors, rowLogSkewFactors),
    );
  }

  /** The weighted least-squares estimate of a sitting's level from its own rows, and its sampling variance. */
  private estimateUnpooledLevel({ rows, level }: SittingFit): { level: number; variance: number } {
    let totalWeight = 0;
    let weightedSum = 0;
    for (let row = rows.start; row < rows.end; row++) {
      totalWeight += this.weights[row];
      weightedSum += this.weights[row] * this.residuals[row];
    }
    return { level: level + weightedSum / totalWeight, variance: 1 / totalWeight };
  }

  private setSittingLevel(sitting: SittingFit, level: number): void {
    for (let row = sitting.rows.start; row < sitting.rows.end; row++) this.residuals[row] -= level - sitting.level;
    sitting.level = level;
  }

  private fitComponent(component: number): void {
    const { residuals, weights, leaveOneOutVariances } = this;
    const { model, rowCount, loadings } = this.observations;
    const { componentCount } = model;
    let dataPrecision = 0;
    let gradient = 0;
    for (let row = 0, index = component; row < rowCount; row++, index += componentCount) {
      const weightedLoading = weights[row] * loadings[index];
      dataPrecision += weightedLoading * loadings[index];
      gradient += weightedLoading * residuals[row];
    }
    const step = this.updateOffset(component, dataPrecision, gradient);
    // Every row contributes to a component, so its leave-one-out variance is close to its posterior variance.
    const posteriorVariance = this.estimate.offsetVariances[component];
    for (let row = 0, index = component; row < rowCount; row++, index += componentCount) {
      residuals[row] -= loadings[index] * step;
      leaveOneOutVariances[row] += loadings[index] * loadings[index] * posteriorVariance;
    }
  }

  /** Each row belongs to one cell of a term, so the term's offsets are independent and are updated in one pass. */
  private fitTerm(termIndex: number): void {
    const { residuals, weights, leaveOneOutVariances, dataPrecisions, steps } = this;
    const { model, rowCount, cells, regressors } = this.observations;
    const termCount = model.design.terms.length;
    const [startCell, endCell] = [model.termStarts[termIndex], model.termStarts[termIndex + 1]];
    const priorPrecision = 1 / model.priorVariances[startCell];

    for (let row = 0, index = termIndex; row < rowCount; row++, index += termCount) {
      const weightedRegressor = weights[row] * regressors[index];
      dataPrecisions[cells[index]] += weightedRegressor * regressors[index];
      steps[cells[index]] += weightedRegressor * residuals[row];
    }
    for (let cell = startCell; cell < endCell; cell++) {
      if (dataPrecisions[cell] > 0) steps[cell] = this.updateOffset(cell, dataPrecisions[cell], steps[cell]);
    }
    for (let row = 0, index = termIndex; row < rowCount; row++, index += termCount) {
      const squaredRegressor = regressors[index] * regressors[index];
      residuals[row] -= regressors[index] * steps[cells[index]];
      leaveOneOutVariances[row] +=
        squaredRegressor / (priorPrecision + dataPrecisions[cells[index]] - weights[row] * squaredRegressor);
    }
  }

  /**
   * A Newton step to the offset's conditional posterior mode, given the log-likelihood's `gradient`. Returns the
   * step.
   */
  private updateOffset(cell: number, dataPrecision: number, gradient: number): number {
    const { offsets, offsetVariances } = this.estimate;
    const priorPrecision = 1 / this.observations.model.priorVariances[cell];
    offsetVariances[cell] = 1 / (priorPrecision + dataPrecision);
    const step = (gradient - priorPrecision * offsets[cell]) * offsetVariances[cell];
    offsets[cell] += step;
    return step;
  }

  /**
   * Sets each cell's factors to the mean of its rows' estimates, shrunk toward 1. Then divides those factors out of
   * the rows' estimates, so that the next, more specific context fits the remainder.
   */
  private fitNoiseContext(
    contextIndex: number,
    rowVarianceFactors: Float64Array,
    rowLogSkewFactors: Float64Array,
  ): void {
    const { model, rowCount, noiseCells } = this.observations;
    const { varianceFactors, skewFactors } = this.estimate;
    const contextCount = model.design.noiseContexts.length;
    const [startCell, endCell] = [model.noiseContextStarts[contextIndex], model.noiseContextStarts[contextIndex + 1]];
    const scope = contextIndex === 0 ? "global" : "specific";
    const [variancePriorCount, skewPriorCount] = [VARIANCE_PRIOR_COUNT[scope], SKEW_PRIOR_COUNT[scope]];

    const rowCounts = new Float64Array(endCell);
    const logSkewFactors = new Float64Array(endCell);
    const varianceFactorSums = new Float64Array(endCell);
    for (let row = 0; row < rowCount; row++) {
      const cell = noiseCells[row * contextCount + contextIndex];
      rowCounts[cell]++;
      varianceFactorSums[cell] += rowVarianceFactors[row];
      logSkewFactors[cell] += rowLogSkewFactors[row];
    }
    for (let cell = startCell; cell < endCell; cell++) {
      if (rowCounts[cell] === 0) continue;
      varianceFactors[cell] = (varianceFactorSums[cell] + variancePriorCount) / (rowCounts[cell] + variancePriorCount);
      logSkewFactors[cell] /= rowCounts[cell] + skewPriorCount;
      skewFactors[cell] = Math.exp(logSkewFactors[cell]);
    }
    for (let row = 0; row < rowCount; row++) {
      const cell = noiseCells[row * contextCount + contextIndex];
      rowVarianceFactors[row] /= varianceFactors[cell];
      rowLogSkewFactors[row] -= logSkewFactors[cell];
      this.noiseVariances[row] *= varianceFactors[cell];
      this.noiseSkews[row] *= skewFactors[cell];
    }
  }
}
