// The first-order features of Giot, El-Abed and Rosenberger (2011), "Keystroke Dynamics Authentication", 3.2.2.1.
import type { Keystroke } from "../keystrokes/types.js";

/**
 * For each keystroke, the duration in ms of the interval that begins at it. Null if a required release is unknown,
 * or if the interval would cross the end of the session, a stream boundary or a missing batch.
 */
export type Series = (number | null)[];

type Edge = "press" | "release";

/** The time from edge `from` of each keystroke to edge `to` of the one `lag` keystrokes later. */
function computeIntervals(keystrokes: readonly Keystroke[], from: Edge, to: Edge, lag: number): Series {
  const series: Series = keystrokes.map(() => null);
  let predecessorCount = 0;
  keystrokes.forEach((last, index) => {
    predecessorCount = index > 0 && last.follows ? predecessorCount + 1 : 0;
    if (predecessorCount >= lag) series[index - lag] = computeDifference(keystrokes[index - lag][from], last[to]);
  });
  return series;
}

function computeDifference(earlier: number | null, later: number | null): number | null {
  return earlier === null || later === null ? null : later - earlier;
}

/** The time from the first press to the last release of each `n` consecutive keystrokes: equation 7, for any `n`. */
export function computeNgraphDurations(keystrokes: readonly Keystroke[], n: number): Series {
  return computeIntervals(keystrokes, "press", "release", n - 1);
}

/** Equations 2 to 7. */
export const TIMING_EXTRACTORS = {
  pr: (keystrokes) => computeNgraphDurations(keystrokes, 1),
  rp: (keystrokes) => computeIntervals(keystrokes, "release", "press", 1),
  pp: (keystrokes) => computeIntervals(keystrokes, "press", "press", 1),
  rr: (keystrokes) => computeIntervals(keystrokes, "release", "release", 1),
  digraph: (keystrokes) => computeNgraphDurations(keystrokes, 2),
  trigraph: (keystrokes) => computeNgraphDurations(keystrokes, 3),
} satisfies Record<string, (keystrokes: readonly Keystroke[]) => Series>;

export type Timing = keyof typeof TIMING_EXTRACTORS;

/** Equation 8: the first differences of `series`. */
export function computeSlopes(keystrokes: readonly Keystroke[], series: Series): Series {
  return series.map((value, index) =>
    keystrokes[index + 1]?.follows ? computeDifference(value, series[index + 1]) : null,
  );
}

export function filterKnownValues(series: Series): number[] {
  return series.filter((value) => value !== null);
}
