import { Matrix, solve } from "ml-matrix";
import { computeDotProduct } from "../../src/engine/scoring/calibration-terms.js";

export interface Observation<Name extends string> {
  terms: Record<Name, number>;
  /** The weights of the positive and the negative outcome. They need not be integers. */
  positiveWeight: number;
  negativeWeight: number;
}

/** Newton's method converges within 10 iterations. */
const ITERATION_COUNT = 15;

/** Logistic regression: returns the weights whose dot product with `terms` is the log10 odds of a positive outcome. */
export function fitLogOdds<Name extends string>(observations: readonly Observation<Name>[]): Record<Name, number> {
  const names = Object.keys(observations[0].terms) as Name[];
  const weights = Object.fromEntries(names.map((name) => [name, 0])) as Record<Name, number>;
  const rows = new Matrix(observations.map(({ terms }) => names.map((name) => terms[name])));
  const columns = rows.transpose();
  for (let iteration = 0; iteration < ITERATION_COUNT; iteration++) {
    const probabilities = observations.map(({ terms }) => 1 / (1 + 10 ** -computeDotProduct(terms, weights)));
    const residuals = observations.map(
      ({ positiveWeight, negativeWeight }, index) =>
        positiveWeight - (positiveWeight + negativeWeight) * probabilities[index],
    );
    const variances = observations.map(
      ({ positiveWeight, negativeWeight }, index) =>
        (positiveWeight + negativeWeight) * probabilities[index] * (1 - probabilities[index]),
    );
    const hessian = columns.clone().mulRowVector(variances).mmul(rows);
    const step = solve(hessian, columns.mmul(Matrix.columnVector(residuals)));
    names.forEach((name, index) => (weights[name] += step.get(index, 0) / Math.LN10));
  }
  if (!names.every((name) => Number.isFinite(weights[name]))) {
    throw new Error(`The regression did not converge in ${ITERATION_COUNT} iterations.`);
  }
  return weights;
}
