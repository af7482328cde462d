import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { estimateTypist } from "../../src/engine/likelihood/backfitting.js";
import { buildTimingModel } from "../../src/engine/likelihood/model.js";
import { buildObservations, type Observations } from "../../src/engine/likelihood/observations.js";
import { COMPONENT_COUNT, DESIGNS } from "../../src/engine/likelihood/parameters.js";
import type { Sequence } from "../../src/engine/likelihood/sequence.js";
import type { PopulationTiming, Timing } from "../../src/engine/likelihood/types.js";
import { computeMean } from "../../src/engine/math/statistics.js";

/** The reference text takes this many rows from the middle of each essay. */
const REFERENCE_ROWS_PER_ESSAY = 60;

/** The sparse design matrix of a text on which typists are compared, laid out as in `Observations`. */
interface ReferenceText {
  termCount: number;
  cells: number[];
  regressors: number[];
}

/**
 * Principal component analysis of the typists' offsets. The distance between two typists is that between their
 * predicted timings on a reference text, so frequent cells matter most. Each component's score has variance 1.
 */
export function fitLoadings(essays: readonly Sequence[], timing: Timing, population: PopulationTiming): number[][] {
  const design = { ...DESIGNS[timing], terms: DESIGNS[timing].componentTerms };
  const model = buildTimingModel(timing, design, population);
  const reference: ReferenceText = { termCount: design.terms.length, cells: [], regressors: [] };
  const offsetsByTypist = essays.map((essay) => {
    const observations = buildObservations(essay, model);
    appendReferenceRows(reference, observations);
    return estimateTypist(observations, essay.sittings).offsets;
  });

  const offsets = new Matrix(offsetsByTypist).center("column");
  const loadings = offsets.transpose().mmul(computeDualCoefficients(offsets, reference));
  // Subtract each component's mean prediction through the first term's cells, so that no component shifts the level.
  const firstTermMask = new Array<number>(loadings.rows).fill(0).fill(1, 0, model.termStarts[1]);
  const firstTermMean = computeMean(predictValues(reference, firstTermMask));
  const componentMeans = Array.from({ length: COMPONENT_COUNT }, (_, component) =>
    computeMean(predictValues(reference, loadings.getColumn(component))),
  );
  loadings.sub(Matrix.columnVector(firstTermMask).mmul(Matrix.rowVector(componentMeans)).div(firstTermMean));

  const rows = loadings.to2DArray();
  return design.terms.map((_, index) => rows.slice(model.termStarts[index], model.termStarts[index + 1]).flat());
}

function appendReferenceRows({ termCount, cells, regressors }: ReferenceText, observations: Observations): void {
  const start = Math.floor(observations.rowCount / 2) * termCount;
  const end = start + REFERENCE_ROWS_PER_ESSAY * termCount;
  cells.push(...observations.cells.subarray(start, end));
  regressors.push(...observations.regressors.subarray(start, end));
}

/**
 * The dual form of PCA: the top eigenvectors of the typists' Gram matrix. Each column gives one component as a linear
 * combination of the typists' offsets.
 */
function computeDualCoefficients(offsets: Matrix, reference: ReferenceText): Matrix {
  const transformedOffsets = new Matrix(offsets.to2DArray().map((row) => multiplyByCovariance(reference, row)));
  const gramMatrix = offsets.mmul(transformedOffsets.transpose());
  const { eigenvectorMatrix } = new EigenvalueDecomposition(gramMatrix, { assumeSymmetric: true });
  // The eigenvalues are in ascending order.
  const topIndices = Array.from({ length: COMPONENT_COUNT }, (_, component) => offsets.rows - 1 - component);
  return eigenvectorMatrix.subMatrixColumn(topIndices).div(Math.sqrt(offsets.rows));
}

function predictValues({ termCount, cells, regressors }: ReferenceText, offsets: number[]): Float64Array {
  const predictions = new Float64Array(cells.length / termCount);
  for (let index = 0; index < cells.length; index++) {
    predictions[Math.floor(index / termCount)] += regressors[index] * offsets[cells[index]];
  }
  return predictions;
}

/** Multiplies `offsets` by the covariance matrix of the reference text's regressors, without forming that matrix. */
function multiplyByCovariance(reference: ReferenceText, offsets: number[]): Float64Array {
  const { termCount, cells, regressors } = reference;
  const predictions = predictValues(reference, offsets);
  const meanPrediction = computeMean(predictions);
  const product = new Float64Array(offsets.length);
  for (let index = 0; index < cells.length; index++) {
    const centeredPrediction = predictions[Math.floor(index / termCount)] - meanPrediction;
    product[cells[index]] += (regressors[index] * centeredPrediction) / predictions.length;
  }
  return product;
}
