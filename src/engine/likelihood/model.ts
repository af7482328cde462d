import { CONTEXTS } from "./contexts.js";
import { SITTING_VARIANCE_RATIO } from "./parameters.js";
import type { ContextName, Design, PopulationTiming, Timing } from "./types.js";

/** population.json stores each value times this, rounded to an integer, which keeps the file small. */
export const TABLE_SCALE = 1000;

/**
 * A design with the population's decoded tables. A typist's offsets form one array: the principal components' scores,
 * then the cells of each term.
 */
export interface TimingModel {
  timing: Timing;
  design: Design;
  unit: number;
  /** For each of `design.populationMeanContexts`, each cell's effect on the log timing. */
  meanEffects: Float64Array[];
  /** For each of `design.populationScaleContexts`, each cell's factor on the scale. */
  scaleFactors: Float64Array[];
  /** For each of `design.componentTerms`, a row-major matrix of cells × principal components. */
  loadings: Float64Array[];
  componentCount: number;
  /** By term: the index of its first offset. An extra last element is the number of offsets. */
  termStarts: number[];
  /** The same for the cells of `design.noiseContexts`. */
  noiseContextStarts: number[];
  /** By offset: its variance between typists. */
  priorVariances: Float64Array;
  /** By offset: its variance between one typist's sittings. */
  sittingVariances: Float64Array;
}

export function buildTimingModel(timing: Timing, design: Design, population: PopulationTiming): TimingModel {
  const { terms, componentTerms } = design;
  const loadings = population.loadings.map(decodeTable);
  const componentCount = loadings.length === 0 ? 0 : loadings[0].length / CONTEXTS[componentTerms[0].context].cellCount;
  const termContexts = terms.map((term) => term.context);
  const termStarts = computeCellStarts(termContexts, componentCount);

  const priorVariances = new Float64Array(termStarts[terms.length]).fill(design.componentVariance);
  const sittingVariances = priorVariances.map((variance) => variance * SITTING_VARIANCE_RATIO);
  terms.forEach(({ variance, sittingVarianceRatio = SITTING_VARIANCE_RATIO }, index) => {
    priorVariances.fill(variance, termStarts[index]);
    sittingVariances.fill(variance * sittingVarianceRatio, termStarts[index]);
  });
  return {
    timing,
    design,
    unit: population.unit,
    meanEffects: population.means.map(decodeTable),
    scaleFactors: population.spreads.map((table) => decodeTable(table).map(Math.exp)),
    loadings,
    componentCount,
    termStarts,
    noiseContextStarts: computeCellStarts(design.noiseContexts, 0),
    priorVariances,
    sittingVariances,
  };
}

function decodeTable(table: readonly number[]): Float64Array {
  return Float64Array.from(table).map((value) => value / TABLE_SCALE);
}

function computeCellStarts(contexts: readonly ContextName[], firstCell: number): number[] {
  const starts = [firstCell];
  contexts.forEach((context, index) => starts.push(starts[index] + CONTEXTS[context].cellCount));
  return starts;
}
