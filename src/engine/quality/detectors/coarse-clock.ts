import { detectClockStep, isMeasurableInterval, isOnGrid } from "../../keystrokes/clock-step.js";
import type { Keystroke } from "../../keystrokes/types.js";
import { findDefectiveIndices } from "../defective-ranges.js";
import { MAX_CLOCK_STEP_MS } from "../parameters.js";

/** The step of a browser that resists fingerprinting. It is always tested, so that a few keystrokes reveal it. */
const PRIVACY_STEP_MS = 100;
/** Any other step is tested if a window of this many keystrokes suggests it. */
const WINDOW_LENGTH = 24;
/** The probability that an interval on a coarse clock is on its grid, despite jitter. */
const ON_GRID_PROBABILITY = 0.9;
/** An acceptable clock puts at most this many ms, divided by the step, of its intervals on a coarser grid. */
const FINE_STEP_MS = 1000 / 60;
/** One person's holds vary little, so they are on a grid together or not at all. */
const HOLD_WEIGHT = 0.5;
/** In natural log likelihood ratios. At 100 ms, 4 keystrokes suffice in a stream of their own, and 10 within one. */
const COSTS = { seam: 10, edge: 3 };

/** Returns the indices of the keystrokes whose times are multiples of a step over `MAX_CLOCK_STEP_MS`. */
export function findCoarseClockKeys(keystrokes: readonly Keystroke[]): number[] {
  const steps = new Set([PRIVACY_STEP_MS]);
  for (let start = 0; start < keystrokes.length; start += WINDOW_LENGTH) {
    steps.add(detectClockStep(keystrokes.slice(start, start + WINDOW_LENGTH), MAX_CLOCK_STEP_MS) ?? PRIVACY_STEP_MS);
  }
  const indices = new Set<number>();
  for (const step of steps) for (const index of findKeysOnGrid(keystrokes, step)) indices.add(index);
  return [...indices];
}

function findKeysOnGrid(keystrokes: readonly Keystroke[], stepMs: number): number[] {
  const chanceProbability = FINE_STEP_MS / stepMs;
  const onGridScore = Math.log(ON_GRID_PROBABILITY / chanceProbability);
  const offGridScore = Math.log((1 - ON_GRID_PROBABILITY) / (1 - chanceProbability));
  const scoreInterval = (intervalMs: number): number => {
    if (!isMeasurableInterval(intervalMs)) return 0;
    return isOnGrid(intervalMs, stepMs) ? onGridScore : offGridScore;
  };
  const scoreKeystroke = ({ code, press, release, follows }: Keystroke, index: number): number => {
    const holdScore = release === null ? 0 : HOLD_WEIGHT * scoreInterval(release - press);
    if (index === 0 || !follows) return holdScore;
    const previous = keystrokes[index - 1];
    // Auto-repeat has a period of its own.
    return code === previous.code ? 0 : holdScore + scoreInterval(press - previous.press);
  };
  return findDefectiveIndices(keystrokes, scoreKeystroke, COSTS);
}
