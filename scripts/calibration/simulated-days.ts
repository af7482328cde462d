/**
 * Each essay available for fitting was typed in one sitting, but verification compares different days. Each essay is
 * therefore split into `DAY_COUNT` parts, whose timings are perturbed to simulate a different day and, for every second
 * writer, a different keyboard.
 */
import type { Keystroke } from "../../src/engine/keystrokes/types.js";
import type { Random } from "../../src/engine/math/random.js";

export type Sitting = readonly Keystroke[];

/**
 * Standard deviations of the log of a factor applied to all latencies, each digraph, all holds, and each key's holds.
 */
type Perturbation = Record<"pace" | "digraph" | "holds" | "key", number>;

/** Tuned from seven settings, by the accuracy of the resulting weights on the Buffalo development users. */
const DAY_PERTURBATION: Perturbation = { pace: 0.05, digraph: 0.15, holds: 0.05, key: 0.05 };
const KEYBOARD_PERTURBATION: Perturbation = { pace: 0.05, digraph: 0.15, holds: 0.2, key: 0.07 };

export const DAY_COUNT = 3;

/** Returns the days in random order, so that the test day is not always the same part of the essay. */
export function simulateDays(essay: Sitting, changesKeyboard: boolean, random: Random): Sitting[] {
  const dayLength = Math.floor(essay.length / DAY_COUNT);
  const parts = Array.from({ length: DAY_COUNT }, (_, day) => essay.slice(day * dayLength, (day + 1) * dayLength));
  const days = random.shuffle(parts).map((part) => applyPerturbation(part, DAY_PERTURBATION, random));
  return changesKeyboard ? days.map((day) => applyPerturbation(day, KEYBOARD_PERTURBATION, random)) : days;
}

function applyPerturbation(sitting: Sitting, perturbation: Perturbation, random: Random): Sitting {
  const factors = new Map<string, number>();
  const getFactor = (part: keyof Perturbation, cell = ""): number => {
    const cacheKey = `${part} ${cell}`;
    const draw = factors.get(cacheKey) ?? Math.exp(perturbation[part] * random.drawNormal());
    factors.set(cacheKey, draw);
    return draw;
  };
  let time = 0;
  return sitting.map((keystroke, index) => {
    const { code, press, release } = keystroke;
    const previous = sitting[index - 1] ?? keystroke;
    time += (press - previous.press) * getFactor("pace") * getFactor("digraph", `${previous.code} ${code}`);
    const hold = release === null ? null : (release - press) * getFactor("holds") * getFactor("key", code);
    return { ...keystroke, press: time, release: hold === null ? null : time + hold };
  });
}
