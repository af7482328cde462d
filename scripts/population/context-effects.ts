import { CONTEXTS } from "../../src/engine/likelihood/contexts.js";
import { DESIGNS } from "../../src/engine/likelihood/parameters.js";
import type { Sequence } from "../../src/engine/likelihood/sequence.js";
import type { ContextName, PopulationTiming, Timing } from "../../src/engine/likelihood/types.js";
import { computeMean, computeMedian } from "../../src/engine/math/statistics.js";
import { computeRobustWeight } from "../../src/engine/math/student-t.js";

/** The tables are not yet multiplied by `TABLE_SCALE`. */
export type ContextEffects = Omit<PopulationTiming, "loadings">;

const ITERATION_COUNT = 4;
/** The pseudo-count that shrinks a cell's effect toward none. It also limits one typist's influence on a rare cell. */
const PRIOR_COUNT = 100;
/** Of the Student's t whose robust weights reduce the influence of pauses on the means. */
const DEGREES_OF_FREEDOM = 4;
/** Converts the median absolute residual to the scale of that distribution. */
const MAD_TO_SCALE = 1.4;
/** In units. Absolute residuals are winsorized at this value, which limits the influence of pauses on the scales. */
const MAX_RESIDUAL = 3;

/** A categorical variable. `cells` has an element for each keystroke that has the timing. */
interface Grouping {
  cellCount: number;
  cells: Uint16Array;
}

/** Fits each context's effects on the mean and the scale of a log timing, controlling for each typist's level. */
export function fitContextEffects(essays: readonly Sequence[], timing: Timing): ContextEffects {
  const { paddingMs, populationMeanContexts, populationScaleContexts } = DESIGNS[timing];
  const timesByTypist = essays.map((essay) => essay[timing].filter((timeMs) => !Number.isNaN(timeMs)));
  const residuals = Float64Array.from(timesByTypist.flatMap((times) => [...times])).map((timeMs) =>
    Math.log(timeMs + paddingMs),
  );
  const typists = {
    cellCount: essays.length,
    cells: Uint16Array.from(timesByTypist.flatMap((times, typistIndex) => Array.from(times, () => typistIndex))),
  };
  const groupByContext = (context: ContextName): Grouping => buildGrouping(essays, timing, context);

  const { means, unit } = fitMeans(residuals, typists, populationMeanContexts.map(groupByContext));
  const absoluteResiduals = residuals.map((residual) => Math.min(Math.abs(residual) / unit, MAX_RESIDUAL));
  return { unit, means, spreads: fitLogScales(absoluteResiduals, populationScaleContexts.map(groupByContext)) };
}

function buildGrouping(essays: readonly Sequence[], timing: Timing, context: ContextName): Grouping {
  const { cellCount, assignCells } = CONTEXTS[context];
  const cells = essays.flatMap((essay) =>
    [...assignCells(essay)].filter((_, index) => !Number.isNaN(essay[timing][index])),
  );
  return { cellCount, cells: Uint16Array.from(cells) };
}

/** Robust backfitting. It subtracts the fitted effects of the typists and the contexts from `residuals` in place. */
function fitMeans(residuals: Float64Array, typists: Grouping, contexts: Grouping[]): Omit<ContextEffects, "spreads"> {
  const [globalContext, ...specificContexts] = contexts;
  const means = contexts.map(({ cellCount }) => new Array<number>(cellCount).fill(0));
  const typistLevels = new Array<number>(typists.cellCount).fill(0);
  let weights = residuals.map(() => 1);
  let unit = NaN;
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    updateEffects(means[0], globalContext, residuals, weights, 0);
    updateEffects(typistLevels, typists, residuals, weights, 1);
    specificContexts.forEach((context, index) =>
      updateEffects(means[index + 1], context, residuals, weights, PRIOR_COUNT),
    );
    unit = MAD_TO_SCALE * computeMedian(residuals.map(Math.abs));
    weights = residuals.map((residual) => computeRobustWeight((residual / unit) ** 2, DEGREES_OF_FREEDOM));
  }
  means[0][0] += computeMean(typistLevels);
  return { means, unit };
}

/** One weighted ridge update, with penalty `priorCount`, of every cell's effect. Mutates `effects` and `residuals`. */
function updateEffects(
  effects: number[],
  grouping: Grouping,
  residuals: Float64Array,
  weights: Float64Array,
  priorCount: number,
): void {
  const weightedResiduals = residuals.map((residual, row) => residual * weights[row]);
  const residualSums = sumByCell(grouping, weightedResiduals);
  const weightSums = sumByCell(grouping, weights);
  const steps = effects.map(
    (effect, cell) => (residualSums[cell] - priorCount * effect) / (weightSums[cell] + priorCount),
  );
  steps.forEach((step, cell) => (effects[cell] += step));
  grouping.cells.forEach((cell, row) => (residuals[row] -= steps[cell]));
}

/** Each context in turn fits the mean absolute residual per cell, shrunk toward 1, and divides it out in place. */
function fitLogScales(absoluteResiduals: Float64Array, contexts: Grouping[]): number[][] {
  const grandMean = computeMean(absoluteResiduals);
  absoluteResiduals.forEach((value, row) => (absoluteResiduals[row] = value / grandMean));
  const ones = absoluteResiduals.map(() => 1);
  return contexts.map((grouping) => {
    const rowCounts = sumByCell(grouping, ones);
    const factors = sumByCell(grouping, absoluteResiduals).map(
      (total, cell) => (total + PRIOR_COUNT) / (rowCounts[cell] + PRIOR_COUNT),
    );
    grouping.cells.forEach((cell, row) => (absoluteResiduals[row] /= factors[cell]));
    return Array.from(factors, (factor) => Math.log(factor));
  });
}

function sumByCell({ cellCount, cells }: Grouping, values: Float64Array): Float64Array {
  const totals = new Float64Array(cellCount);
  for (let row = 0; row < cells.length; row++) totals[cells[row]] += values[row];
  return totals;
}
