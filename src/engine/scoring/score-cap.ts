import { SCORE_CAP } from "./parameters.js";

/** Limits a score to ±`SCORE_CAP`. */
export function clampScore(score: number): number {
  return Math.max(-SCORE_CAP, Math.min(SCORE_CAP, score));
}

/** Compresses magnitudes above `SCORE_CAP` − 1 into the last unit. Unlike `clampScore`, it preserves order. */
export function capScore(score: number): number {
  const excess = Math.abs(score) - (SCORE_CAP - 1);
  return excess <= 0 ? score : Math.sign(score) * (SCORE_CAP - 1 / (1 + excess));
}
