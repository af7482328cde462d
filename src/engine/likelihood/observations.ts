import { computeMedian } from "../math/statistics.js";
import { CONTEXTS } from "./contexts.js";
import { COVARIATES, type StandardizedTimings } from "./covariates.js";
import type { TimingModel } from "./model.js";
import type { Sequence } from "./sequence.js";
import type { IndexRange } from "./sittings.js";
import type { ContextName, CovariateName, Term } from "./types.js";

/**
 * The regression data for one timing: the response and a sparse design matrix, with a row for each keystroke that has
 * the timing. Matrices are row-major.
 */
export interface Observations {
  model: TimingModel;
  rowCount: number;
  /** By row: the index of its keystroke. */
  keystrokeIndices: Uint32Array;
  /** By keystroke: the number of rows before it. An extra last element is `rowCount`. */
  precedingRowCounts: Uint32Array;
  /** By row: the log timing minus the population's mean for its context, in units. */
  values: Float64Array;
  /** By row: the population's relative scale in its context, about 1. It multiplies both the noise and the offsets. */
  scales: Float64Array;
  /** Rows × principal components: the regressor of each component's score. */
  loadings: Float32Array;
  /** Rows × terms: the index of the offset that applies, and its regressor. */
  cells: Uint16Array;
  regressors: Float32Array;
  /** Rows × noise contexts: the index of the variance and skew factors that apply. */
  noiseCells: Uint16Array;
}

export function buildObservations(sequence: Sequence, model: TimingModel): Observations {
  const columns = new ColumnCache(sequence, model);
  const { keystrokeIndices, precedingRowCounts } = selectRows(columns.standardized.values);
  const rowCount = keystrokeIndices.length;
  const termCount = model.design.terms.length;
  const observations = {
    model,
    rowCount,
    keystrokeIndices,
    precedingRowCounts,
    values: new Float64Array(rowCount).map((_, row) => columns.standardized.values[keystrokeIndices[row]]),
    scales: new Float64Array(rowCount).fill(1),
    loadings: new Float32Array(rowCount * model.componentCount),
    cells: new Uint16Array(rowCount * termCount),
    regressors: new Float32Array(rowCount * termCount),
    noiseCells: new Uint16Array(rowCount * model.design.noiseContexts.length),
  };
  fillScales(observations, columns);
  fillLoadings(observations, columns);
  fillTerms(observations, columns);
  fillNoiseCells(observations, columns);
  return observations;
}

/** Converts a range of keystrokes to the range of their rows. */
export function toRowRange({ precedingRowCounts }: Observations, { start, end }: IndexRange): IndexRange {
  return { start: precedingRowCounts[start], end: precedingRowCounts[end] };
}

/** The pace of a range of rows is their median value: a robust level that needs no profile. NaN for an empty range. */
export function computePace({ values }: Observations, { start, end }: IndexRange): number {
  return computeMedian(values.subarray(start, end));
}

export interface SittingPace {
  pace: number;
  /** The fraction of all rows that are in the sitting. */
  rowFraction: number;
}

/** Omits sittings that have no rows. */
export function computeSittingPaces(observations: Observations, sittings: readonly IndexRange[]): SittingPace[] {
  return sittings
    .map((sitting) => toRowRange(observations, sitting))
    .filter(({ start, end }) => end > start)
    .map((rows) => ({
      pace: computePace(observations, rows),
      rowFraction: (rows.end - rows.start) / observations.rowCount,
    }));
}

/** Memoizes the contexts and covariates of a sequence. Each is a column with one element per keystroke. */
class ColumnCache {
  readonly standardized: StandardizedTimings;
  private readonly cellsByContext: Partial<Record<ContextName, Uint8Array | Uint16Array>> = {};
  private readonly covariates: Partial<Record<CovariateName, Float64Array>> = {};

  constructor(
    private readonly sequence: Sequence,
    model: TimingModel,
  ) {
    this.standardized = this.standardizeTimings(model);
  }

  getCells(context: ContextName): Uint8Array | Uint16Array {
    return (this.cellsByContext[context] ??= CONTEXTS[context].assignCells(this.sequence));
  }

  getCovariate({ covariate }: Term): Float64Array | undefined {
    return covariate && (this.covariates[covariate] ??= COVARIATES[covariate](this.sequence, this.standardized));
  }

  private standardizeTimings({ timing, design, meanEffects, unit }: TimingModel): StandardizedTimings {
    const grandMean = meanEffects[0][0];
    const populationMeans = new Float64Array(this.sequence.length);
    for (let contextIndex = 1; contextIndex < meanEffects.length; contextIndex++) {
      const cells = this.getCells(design.populationMeanContexts[contextIndex]);
      const effects = meanEffects[contextIndex];
      for (let index = 0; index < populationMeans.length; index++) {
        populationMeans[index] += effects[cells[index]] / unit;
      }
    }
    const values = this.sequence[timing].map(
      (timeMs, index) => (Math.log(timeMs + design.paddingMs) - grandMean) / unit - populationMeans[index],
    );
    return { populationMeans, values };
  }
}

function selectRows(values: Float64Array): Pick<Observations, "keystrokeIndices" | "precedingRowCounts"> {
  const keystrokeIndices = new Uint32Array(values.length);
  const precedingRowCounts = new Uint32Array(values.length + 1);
  let rowCount = 0;
  for (let index = 0; index < values.length; index++) {
    if (!Number.isNaN(values[index])) keystrokeIndices[rowCount++] = index;
    precedingRowCounts[index + 1] = rowCount;
  }
  return { keystrokeIndices: keystrokeIndices.subarray(0, rowCount), precedingRowCounts };
}

function fillScales({ model, rowCount, keystrokeIndices, scales }: Observations, columns: ColumnCache): void {
  model.scaleFactors.forEach((factors, contextIndex) => {
    const cells = columns.getCells(model.design.populationScaleContexts[contextIndex]);
    for (let row = 0; row < rowCount; row++) scales[row] *= factors[cells[keystrokeIndices[row]]];
  });
}

/** A row's loading on a component is the sum, over `componentTerms`, of its cell's loading times its regressor. */
function fillLoadings(observations: Observations, columns: ColumnCache): void {
  const { model, rowCount, keystrokeIndices, scales, loadings } = observations;
  const { componentCount } = model;
  model.loadings.forEach((cellLoadings, termIndex) => {
    const term = model.design.componentTerms[termIndex];
    const cells = columns.getCells(term.context);
    const covariate = columns.getCovariate(term);
    for (let row = 0; row < rowCount; row++) {
      const regressor = covariate ? scales[row] * covariate[keystrokeIndices[row]] : scales[row];
      let sourceIndex = cells[keystrokeIndices[row]] * componentCount;
      for (let index = row * componentCount, end = index + componentCount; index < end; index++) {
        loadings[index] += cellLoadings[sourceIndex++] * regressor;
      }
    }
  });
}

function fillTerms(observations: Observations, columns: ColumnCache): void {
  const { model, rowCount, keystrokeIndices, scales, cells, regressors } = observations;
  const termCount = model.design.terms.length;
  model.design.terms.forEach((term, termIndex) => {
    const termCells = columns.getCells(term.context);
    const covariate = columns.getCovariate(term);
    for (let row = 0; row < rowCount; row++) {
      const index = row * termCount + termIndex;
      cells[index] = model.termStarts[termIndex] + termCells[keystrokeIndices[row]];
      regressors[index] = covariate ? scales[row] * covariate[keystrokeIndices[row]] : scales[row];
    }
  });
}

function fillNoiseCells({ model, rowCount, keystrokeIndices, noiseCells }: Observations, columns: ColumnCache): void {
  const contextCount = model.design.noiseContexts.length;
  model.design.noiseContexts.forEach((context, contextIndex) => {
    const cells = columns.getCells(context);
    const startCell = model.noiseContextStarts[contextIndex];
    for (let row = 0; row < rowCount; row++) {
      noiseCells[row * contextCount + contextIndex] = startCell + cells[keystrokeIndices[row]];
    }
  });
}
