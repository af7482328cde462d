// A beta-Bernoulli model of habits: choices between equivalent keys, which don't depend on the keyboard.
import type { Keystroke } from "../keystrokes/types.js";
import { CAPS_LOCK_CLASS, getKeyClass, SHIFT_CLASS } from "./key-classes.js";
import { HABIT_LAPSE_PROBABILITY, HABIT_PRIORS, HABIT_WEIGHT, MAX_HABIT_SAMPLE_SIZE } from "./parameters.js";

type Habit = keyof typeof HABIT_PRIORS;

/** The pseudo-counts α and β of a beta distribution. */
interface BetaParameters {
  yes: number;
  no: number;
}

export type Habits = Record<Habit, BetaParameters>;

/** One Bernoulli trial of a habit. */
export interface KeyChoice {
  keystrokeIndex: number;
  habit: Habit;
  outcome: keyof BetaParameters;
}

export function findKeyChoices(keystrokes: readonly Keystroke[]): KeyChoice[] {
  const choices: KeyChoice[] = [];
  keystrokes.forEach(({ code }, keystrokeIndex) => {
    const keyClass = getKeyClass(code);
    if (keyClass !== SHIFT_CLASS && keyClass !== CAPS_LOCK_CLASS) return;
    if (code === keystrokes[keystrokeIndex - 1]?.code) return;
    const addChoice = (habit: Habit, isUsed: boolean): void => {
      choices.push({ keystrokeIndex, habit, outcome: isUsed ? "yes" : "no" });
    };
    addChoice("capsLock", keyClass === CAPS_LOCK_CLASS);
    if (keyClass === SHIFT_CLASS) addChoice("rightShift", code === "ShiftRight");
  });
  return choices;
}

/** The beta posterior of each habit, with its counts scaled so that their sum stays below `MAX_HABIT_SAMPLE_SIZE`. */
export function fitHabits(choices: readonly KeyChoice[]): Habits {
  const habits = copyHabits(HABIT_PRIORS);
  for (const { habit, outcome } of choices) habits[habit][outcome]++;
  for (const counts of Object.values(habits)) {
    const shrinkage = 1 + (counts.yes + counts.no) / MAX_HABIT_SAMPLE_SIZE;
    counts.yes /= shrinkage;
    counts.no /= shrinkage;
  }
  return habits;
}

/**
 * The log-likelihood ratio of `choices` under `habits` and under the prior, times `HABIT_WEIGHT`. If `contributions`
 * is given, each choice's term is added to the element of its keystroke.
 *
 * The numerator is a mixture: with `HABIT_LAPSE_PROBABILITY`, a habit follows the prior instead of the profile. The
 * mixture's weights are updated by Bayes' rule after each choice.
 */
export function computeHabitLogRatio(
  choices: readonly KeyChoice[],
  habits: Habits,
  contributions?: Float64Array,
): number {
  const typistHabits = copyHabits(habits);
  const populationHabits = fitHabits([]);
  const profileWeights = { rightShift: 1 - HABIT_LAPSE_PROBABILITY, capsLock: 1 - HABIT_LAPSE_PROBABILITY };
  let logRatio = 0;
  for (const { keystrokeIndex, habit, outcome } of choices) {
    const profileTerm =
      (profileWeights[habit] * predictAndUpdate(typistHabits[habit], outcome)) /
      predictAndUpdate(populationHabits[habit], outcome);
    const ratio = profileTerm + 1 - profileWeights[habit];
    profileWeights[habit] = profileTerm / ratio;
    const contribution = HABIT_WEIGHT * Math.log(ratio);
    logRatio += contribution;
    if (contributions) contributions[keystrokeIndex] += contribution;
  }
  return logRatio;
}

/** Returns the posterior predictive probability of `outcome`, and then adds the outcome to `counts`. */
function predictAndUpdate(counts: BetaParameters, outcome: keyof BetaParameters): number {
  const probability = counts[outcome] / (counts.yes + counts.no);
  counts[outcome]++;
  return probability;
}

function copyHabits({ rightShift, capsLock }: Habits): Habits {
  return { rightShift: { ...rightShift }, capsLock: { ...capsLock } };
}
