import type { Keystroke } from "./types.js";

/** Whole milliseconds, the two timer periods of Windows, and frames at 120, 60 and 30 Hz, in descending order. */
const CANDIDATE_STEPS_MS = [
  ...Array.from({ length: 127 }, (_, index) => index + 2),
  ...[15.6, 15.625, 1000 / 120, 1000 / 60, 1000 / 30, 200, 250, 500, 1000],
].sort((a, b) => b - a);

/** A shorter interval lies within one tick. */
const MIN_INTERVAL_MS = 2;
/** Over a longer interval, a small error in the candidate step accumulates. */
const MAX_INTERVAL_MS = 1000;

/**
 * An interval is on the grid if it is within both tolerances of a multiple of the step. They absorb rounding and
 * jitter.
 */
const TOLERANCE_STEPS = 1 / 6;
const MAX_TOLERANCE_MS = 4;

/**
 * With a high-resolution clock, a third of the intervals fall on any grid by chance. The probability that 80% of 20
 * intervals do is 1 in 40,000.
 */
const MIN_ON_GRID_FRACTION = 0.8;
const MIN_INTERVAL_COUNT = 20;
const MAX_INTERVAL_COUNT = 400;

/**
 * Divisors of the true step fit as well as it does, so the search starts from the coarsest step that fits. That one
 * may be slightly too large, so the steps down to this fraction of it are compared by their error.
 */
const MIN_NEIGHBOR_RATIO = 0.85;

/** Estimates the resolution of a clock in ms. Returns null if the intervals fit no candidate step over `minStepMs`. */
export function detectClockStep(keystrokes: readonly Keystroke[], minStepMs = 0): number | null {
  const intervals = sampleIntervals(keystrokes);
  if (intervals.length < MIN_INTERVAL_COUNT) return null;
  const computeError = (step: number): number => computeGridError(intervals, step);
  const coarsestStep = CANDIDATE_STEPS_MS.find((step) => step > minStepMs && computeError(step) < Infinity);
  if (coarsestStep === undefined) return null;
  const neighbors = CANDIDATE_STEPS_MS.filter(
    (step) => step > minStepMs && step <= coarsestStep && step >= coarsestStep * MIN_NEIGHBOR_RATIO,
  );
  return neighbors.reduce((best, step) => (computeError(step) < computeError(best) ? step : best));
}

/** Holds and latencies. Consecutive presses of one key are excluded, because auto-repeat has its own period. */
function sampleIntervals(keystrokes: readonly Keystroke[]): number[] {
  const intervals: number[] = [];
  const addInterval = (interval: number): void => {
    if (isMeasurableInterval(interval)) intervals.push(interval);
  };
  for (let index = 1; index < keystrokes.length && intervals.length < MAX_INTERVAL_COUNT; index++) {
    const { code, press, release, follows } = keystrokes[index];
    const previous = keystrokes[index - 1];
    if (code === previous.code) continue;
    if (release !== null) addInterval(release - press);
    if (follows) addInterval(press - previous.press);
  }
  return intervals;
}

export function isMeasurableInterval(intervalMs: number): boolean {
  return intervalMs >= MIN_INTERVAL_MS && intervalMs <= MAX_INTERVAL_MS;
}

export function isOnGrid(intervalMs: number, stepMs: number): boolean {
  return computeGridDistance(intervalMs, stepMs) <= computeTolerance(stepMs);
}

/** The distance from the nearest multiple of `stepMs`, in steps. */
function computeGridDistance(intervalMs: number, stepMs: number): number {
  const ticks = intervalMs / stepMs;
  return Math.abs(ticks - Math.floor(ticks + 0.5));
}

function computeTolerance(stepMs: number): number {
  return Math.min(TOLERANCE_STEPS, MAX_TOLERANCE_MS / stepMs);
}

/** The mean distance from the grid, in steps. Infinity if less than `MIN_ON_GRID_FRACTION` of `intervals` are on it. */
function computeGridError(intervals: readonly number[], stepMs: number): number {
  const tolerance = computeTolerance(stepMs);
  let remainingMissCount = intervals.length * (1 - MIN_ON_GRID_FRACTION);
  let totalDistance = 0;
  for (const interval of intervals) {
    const distance = computeGridDistance(interval, stepMs);
    if (distance > tolerance && --remainingMissCount < 0) return Infinity;
    totalDistance += distance;
  }
  return totalDistance / intervals.length;
}
