// The global features of the survey cited in timings.ts: each is one number for a whole session.
import type { Keystroke, Typing } from "../keystrokes/types.js";
import { computeMean } from "../math/statistics.js";
import { computeDifficulties } from "./difficulty.js";
import { computeOrNull } from "./summary.js";
import { filterKnownValues } from "./timings.js";

export interface OverallFeatures {
  totalTime: number;
  middleTime: number | null;
  mistakeRatio: number | null;
  typingDifficulty: number | null;
  clockStep: number | null;
}

export function computeOverallFeatures({ keystrokes, quality }: Typing): OverallFeatures {
  const { pressTimes, endTime } = buildContinuousTimeline(keystrokes);
  const characterTimes = pressTimes.filter((_, index) => keystrokes[index].character !== null);
  const backspaces = keystrokes.filter(({ code }) => code === "Backspace");
  return {
    totalTime: endTime,
    middleTime: characterTimes[Math.floor(characterTimes.length / 2)] ?? null,
    mistakeRatio: keystrokes.length > 0 ? backspaces.length / keystrokes.length : null,
    typingDifficulty: computeOrNull(filterKnownValues(computeDifficulties(keystrokes)), computeMean),
    clockStep: quality.clockStep,
  };
}

/** Times in ms since the first press. Each stream or run of batches starts where the previous one ends. */
function buildContinuousTimeline(keystrokes: readonly Keystroke[]): { pressTimes: number[]; endTime: number } {
  let origin = 0;
  let endTime = 0;
  const pressTimes = keystrokes.map(({ press, release, follows }) => {
    if (!follows) origin = press - endTime;
    endTime = Math.max(endTime, (release ?? press) - origin);
    return press - origin;
  });
  return { pressTimes, endTime };
}
