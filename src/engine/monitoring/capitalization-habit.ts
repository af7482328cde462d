import type { Keystroke } from "../keystrokes/types.js";
import { sum } from "../math/statistics.js";
import { HABIT_DIFFERENCE } from "./parameters.js";

/** The fractions of a typist's capitals that each of `CAPITALIZATION_KEYS` produces. They sum to 1. */
export type CapitalizationHabit = readonly number[];

/** Caps Lock is pressed twice for each capital. */
const CAPITALIZATION_KEYS = [
  { code: "ShiftLeft", pressesPerCapital: 1 },
  { code: "ShiftRight", pressesPerCapital: 1 },
  { code: "CapsLock", pressesPerCapital: 2 },
];

/** Counts the keys that precede the keystrokes at `indices`. Returns null if they make too few capitals to show a habit. */
export function measureCapitalizationHabit(
  keystrokes: readonly Keystroke[],
  indices: readonly number[],
): CapitalizationHabit | null {
  const counts = CAPITALIZATION_KEYS.map(
    ({ code, pressesPerCapital }) =>
      indices.filter((index) => keystrokes[index - 1]?.code === code).length / pressesPerCapital,
  );
  const capitalCount = sum(counts);
  return capitalCount < HABIT_DIFFERENCE.minCapitalCount ? null : counts.map((count) => count / capitalCount);
}

/** Returns the log10 evidence against one typist having both habits. Timings don't show it, so it adds to theirs. */
export function computeHabitPenalty(first: CapitalizationHabit | null, second: CapitalizationHabit | null): number {
  if (!first || !second) return 0;
  const totalVariationDistance = sum(first.map((fraction, index) => Math.abs(fraction - second[index]))) / 2;
  return totalVariationDistance > HABIT_DIFFERENCE.minDistance ? HABIT_DIFFERENCE.penalty : 0;
}
