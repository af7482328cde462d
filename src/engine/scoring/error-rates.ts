import type { ErrorRates } from "../types.js";
import calibration from "./calibration.json" with { type: "json" };
import { computeDotProduct, computeLengthWeight } from "./calibration-terms.js";
import { MIN_ERROR_RATE } from "./parameters.js";

/** The log10 odds of each error are a weighted sum of these terms. scripts/calibrate.ts fits the weights. */
export type ErrorRateTerms = typeof calibration.falseMatch;

/** Returns the error rates on `keystrokeCount` keystrokes of prose if the threshold were `score`. */
export function estimateErrorRates(score: number, keystrokeCount: number): ErrorRates {
  const terms = computeErrorRateTerms(score, keystrokeCount);
  return {
    falseMatch: computeErrorRate(computeDotProduct(terms, calibration.falseMatch)),
    falseMismatch: computeErrorRate(computeDotProduct(terms, calibration.falseMismatch)),
  };
}

export function computeErrorRateTerms(score: number, keystrokeCount: number): ErrorRateTerms {
  const weight = computeLengthWeight(keystrokeCount);
  return { constant: 1, length: weight, score, scoreIfLong: score * weight };
}

/** Converts log10 odds to a probability that is at least `MIN_ERROR_RATE` from both 0 and 1. */
export function computeErrorRate(logOdds: number): number {
  return Math.min(1 - MIN_ERROR_RATE, Math.max(MIN_ERROR_RATE, 1 / (1 + 10 ** -logOdds)));
}
