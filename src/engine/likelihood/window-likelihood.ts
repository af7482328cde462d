import { computeMean } from "../math/statistics.js";
import { computeRobustWeight } from "../math/student-t.js";
import { FACTOR_CODEBOOK, OFFSET_CODEBOOK, VARIANCE_CODEBOOK } from "./codebooks.js";
import { computeBaseVariance, computeLogDensity, computeSidePrecision, getDegreesOfFreedom } from "./noise.js";
import { computePace, type Observations, toRowRange } from "./observations.js";
import {
  FISHER_INFORMATION,
  LEARNING_RATE,
  LEVEL_DEGREES_OF_FREEDOM,
  OFFSET_RESET_ROW_COUNT,
  SITTING_NOISE_PRIOR_COUNT,
} from "./parameters.js";
import { POPULATION_MODELS } from "./population-models.js";
import type { TimingProfile } from "./profile.js";
import type { IndexRange } from "./sittings.js";

/** Consecutive rows of one timing, within one sitting, that are scored by one run of the filter. */
export interface TimingWindow {
  observations: Observations;
  rows: IndexRange;
  pace: number;
  /** The distinct offsets that the rows depend on, ascending. */
  cells: Uint16Array;
}

const MAX_CELL_COUNT = Math.max(...Object.values(POPULATION_MODELS).map((model) => model.priorVariances.length));

// The filter's state for each offset. The buffers are shared by all calls, to avoid an allocation per profile.
const offsetMeans = new Float64Array(MAX_CELL_COUNT);
const offsetVariances = new Float64Array(MAX_CELL_COUNT);

export function createTimingWindow(observations: Observations, keystrokeRange: IndexRange): TimingWindow {
  const rows = toRowRange(observations, keystrokeRange);
  const { componentCount, design } = observations.model;
  const termCount = design.terms.length;
  const isUsed = new Uint8Array(MAX_CELL_COUNT);
  const cells = Array.from({ length: componentCount }, (_, component) => component);
  for (let index = rows.start * termCount; index < rows.end * termCount; index++) {
    const cell = observations.cells[index];
    if (isUsed[cell] === 0) cells.push(cell);
    isUsed[cell] = 1;
  }
  return { observations, rows, pace: computePace(observations, rows), cells: Uint16Array.from(cells).sort() };
}

/**
 * The log-likelihood of `window` under `profile`, times the timing's weight. If `contributions` is given, each
 * keystroke's term is added to its element.
 *
 * It is the sum of one-step-ahead predictive log densities from a robust Kalman filter with diagonal covariance. The
 * filter starts from the profile, and updates the level, the noise variance and the offsets after each row. So a
 * consistent deviation is penalized about once: twenty slow presses of one key cost far less than twenty independent
 * errors, and a new keyboard costs only its first few keystrokes.
 */
export function computeLogLikelihood(
  window: TimingWindow,
  profile: TimingProfile,
  contributions?: Float64Array,
): number {
  const { model, keystrokeIndices, values, scales, loadings, cells, regressors, noiseCells } = window.observations;
  const { noise, driftVariance, weight } = model.design;
  const { componentCount } = model;
  const termCount = model.design.terms.length;
  const noiseContextCount = model.design.noiseContexts.length;
  const { spreads: varianceFactorCodes, skews: skewFactorCodes } = profile;
  const factorValues = FACTOR_CODEBOOK.values;

  let level = profile.level;
  let levelVariance = computeInitialLevelVariance(window, profile);
  let sittingNoiseSum = SITTING_NOISE_PRIOR_COUNT;
  let logLikelihood = 0;

  for (let row = window.rows.start, scoredCount = 0; row < window.rows.end; row++, scoredCount++) {
    if (scoredCount % OFFSET_RESET_ROW_COUNT === 0) loadPrior(window, profile);

    // The noise's variance and skew in this row's contexts.
    const sittingNoiseFactor = sittingNoiseSum / (SITTING_NOISE_PRIOR_COUNT + scoredCount);
    let variance = computeBaseVariance(scales[row]) * sittingNoiseFactor;
    let skew = noise.skew;
    for (let index = row * noiseContextCount, end = index + noiseContextCount; index < end; index++) {
      variance *= factorValues[varianceFactorCodes[noiseCells[index]]];
      skew *= factorValues[skewFactorCodes[noiseCells[index]]];
    }

    // Predict. `residual` becomes the innovation, and `variance` gains the uncertainty of the state.
    let residual = values[row] - level;
    variance += levelVariance;
    for (let component = 0, index = row * componentCount; component < componentCount; component++, index++) {
      const loading = loadings[index];
      residual -= loading * offsetMeans[component];
      variance += loading * loading * offsetVariances[component];
    }
    for (let index = row * termCount, end = index + termCount; index < end; index++) {
      const cell = cells[index];
      const regressor = regressors[index];
      residual -= regressor * offsetMeans[cell];
      variance += regressor * regressor * offsetVariances[cell];
    }

    // Score.
    const precision = computeSidePrecision(residual, variance, skew);
    const squaredDistance = precision * residual * residual;
    const degreesOfFreedom = getDegreesOfFreedom(residual, noise);
    const contribution = weight * computeLogDensity(squaredDistance, degreesOfFreedom, variance, skew);
    logLikelihood += contribution;
    if (contributions) contributions[keystrokeIndices[row]] += contribution;

    // Update, with the gradient of the log density in place of the Gaussian innovation, so an outlier has
    // little effect.
    const robustWeight = computeRobustWeight(squaredDistance, degreesOfFreedom);
    const gradient = robustWeight * precision * residual;
    const step = LEARNING_RATE * gradient;
    const information = FISHER_INFORMATION / variance;
    for (let component = 0, index = row * componentCount; component < componentCount; component++, index++) {
      updateOffset(component, loadings[index], step, information);
    }
    for (let index = row * termCount, end = index + termCount; index < end; index++) {
      updateOffset(cells[index], regressors[index], step, information);
    }
    level += levelVariance * gradient;
    levelVariance += driftVariance - levelVariance * levelVariance * information;
    sittingNoiseSum += sittingNoiseFactor * robustWeight * squaredDistance;
  }
  return logLikelihood;
}

function updateOffset(cell: number, regressor: number, step: number, information: number): void {
  const gain = regressor * offsetVariances[cell];
  offsetMeans[cell] += gain * step;
  offsetVariances[cell] -= gain * gain * information;
}

/** Resets the window's offsets to the profile's posterior, widened by the variance between sittings. */
function loadPrior({ observations, cells }: TimingWindow, { offsets, uncertainties }: TimingProfile): void {
  const { sittingVariances } = observations.model;
  const offsetValues = OFFSET_CODEBOOK.values;
  const varianceValues = VARIANCE_CODEBOOK.values;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    offsetMeans[cell] = offsetValues[offsets[cell]];
    offsetVariances[cell] = varianceValues[uncertainties[cell]] + sittingVariances[cell];
  }
}

/**
 * Approximates a Student's t prior on the level, as a scale mixture of normals: the variance grows with the distance
 * from the mean pace of the enrolled sittings, which limits the penalty for a distant level.
 */
function computeInitialLevelVariance(
  { observations, pace }: TimingWindow,
  { levelVariance, paces }: TimingProfile,
): number {
  const priorVariance = levelVariance + observations.model.design.sittingVariance;
  if (paces.length === 0) return priorVariance;
  return (LEVEL_DEGREES_OF_FREEDOM * priorVariance + (pace - computeMean(paces)) ** 2) / (LEVEL_DEGREES_OF_FREEDOM + 1);
}
