import { compareWords } from "../../context-tree/compare.js";
import { buildTreeModel, type TreeModel } from "../../context-tree/model.js";
import { type ContextTreeOptions, DEFAULT_CONTEXT_TREE_OPTIONS } from "../../context-tree/parameters.js";
import {
  type Comparison,
  computeComparisonScore,
  countVotes,
  GD_STATISTICS,
  rankByVotes,
} from "../../context-tree/votes.js";
import type { LabeledTyping } from "../../keystrokes/types.js";
import { computeMean } from "../../math/statistics.js";
import type { ProgressCallback } from "../method.js";
import { type DrawOptions, type Draws, generateDraws } from "./paper-draws.js";
import { computeRank } from "../metrics/identification.js";
import { type Interval, computeWilsonInterval } from "../metrics/interval.js";

/** The decision rules that Table 3 compares: the minimum of one gd statistic, or the vote. */
export const DECIDERS = [...GD_STATISTICS, "voting"] as const;
export type Decider = (typeof DECIDERS)[number];

type Setting = Pick<ContextTreeOptions, "units" | "recursion" | "minWordLength" | "maxWordLength">;

/** The columns and rows of Table 3. */
const WORD_LENGTHS = [
  { minWordLength: 2, maxWordLength: null },
  { minWordLength: 3, maxWordLength: null },
  { minWordLength: 2, maxWordLength: 5 },
  { minWordLength: 3, maxWordLength: 7 },
] as const;
export const RECURSIONS = ["R0", "R1", "R2"] as const;

export interface Accuracy {
  /** The mean number of sessions tested in a draw. */
  sessions: number;
  /** The fraction of sessions attributed to their author, averaged over the draws. */
  identified: Record<Decider, number>;
  /** For the vote: the fraction of sessions not attributed to their author. */
  falseRejectionRate: number;
  /** For the vote: the fraction of comparisons with another user that attributed the session to that user. */
  falseAcceptanceRate: number;
  /** Wilson's interval for the false rejection rate, on one draw's sessions, since the draws reuse them. */
  interval: Interval;
}

export interface SettingResult extends Setting {
  allSessions: Accuracy | null;
  /** Only sessions in which the vote's winner found more than 50 words. Null if there were none. */
  enoughWords: Accuracy | null;
}

export interface PaperResult extends DrawOptions {
  /** The default setting, which was the best in the paper. It may not be the best on this corpus. */
  defaults: SettingResult;
  trigraphs: SettingResult;
  grid: SettingResult[];
}

interface Outcome {
  draw: number;
  enoughWords: boolean;
  isCorrect: Record<Decider, boolean>;
}

/** The paper's experiment (sections 3.8 and 4). Every setting uses the same draws. */
export function evaluatePaperProtocol(
  corpus: readonly LabeledTyping[],
  drawOptions: DrawOptions,
  progress?: ProgressCallback,
): PaperResult {
  const draws = generateDraws(corpus, drawOptions);
  const stepCount = (WORD_LENGTHS.length * RECURSIONS.length + 1) * draws.probes.length;
  let completedCount = 0;

  const evaluateSettings = (
    sharedSetting: Omit<Setting, "recursion">,
    recursions: readonly Setting["recursion"][],
  ): SettingResult[] => {
    const options = { ...DEFAULT_CONTEXT_TREE_OPTIONS, ...sharedSetting };
    const models = draws.enrollments.map((words) => buildTreeModel(words, options));
    return recursions.map((recursion) => {
      const outcomes = draws.probes.flatMap((probe) => {
        progress?.(++completedCount, stepCount);
        return computeOutcomes(probe, models, { ...options, recursion });
      });
      const outcomesWithEnoughWords = outcomes.filter(({ enoughWords }) => enoughWords);
      return {
        ...sharedSetting,
        recursion,
        allSessions: computeAccuracy(outcomes, drawOptions),
        enoughWords: computeAccuracy(outcomesWithEnoughWords, drawOptions),
      };
    });
  };

  const resultsByLength = WORD_LENGTHS.map((lengths) => evaluateSettings({ units: "WORDS", ...lengths }, RECURSIONS));
  const [trigraphs] = evaluateSettings({ units: "TRIGRAPHS", ...WORD_LENGTHS[0] }, ["R2"]);
  return {
    ...drawOptions,
    defaults: resultsByLength[0][RECURSIONS.indexOf("R2")],
    trigraphs,
    grid: resultsByLength.flat(),
  };
}

/** Compares a session once with each model in any of its trials, then counts the votes within each draw. */
function computeOutcomes(
  { words, trials }: Draws["probes"][number],
  models: readonly TreeModel[],
  options: ContextTreeOptions,
): Outcome[] {
  const enrollmentIndices = [...new Set(trials.flatMap(({ candidates }) => candidates))];
  const comparisons = compareWords(
    words,
    enrollmentIndices.map((enrollmentIndex) => models[enrollmentIndex]),
    options,
  );
  const comparisonsByEnrollment: Comparison[] = [];
  enrollmentIndices.forEach(
    (enrollmentIndex, index) => (comparisonsByEnrollment[enrollmentIndex] = comparisons[index]),
  );

  return trials.map(({ draw, candidates, author }) => {
    const votes = countVotes(candidates.map((enrollmentIndex) => comparisonsByEnrollment[enrollmentIndex].gd));
    const drawComparisons = candidates.map((enrollmentIndex, index) => ({
      ...comparisonsByEnrollment[enrollmentIndex],
      votes: votes[index],
    }));
    return {
      draw,
      enoughWords: drawComparisons[rankByVotes(drawComparisons)[0]].enoughWords,
      isCorrect: mapDeciders((decider) => {
        const scores = drawComparisons.map((comparison) => getDeciderScore(decider, comparison));
        return computeRank(scores, author) === 1;
      }),
    };
  });
}

function getDeciderScore(decider: Decider, comparison: Comparison): number {
  return decider === "voting" ? computeComparisonScore(comparison) : -(comparison.gd?.[decider] ?? Infinity);
}

function computeAccuracy(outcomes: readonly Outcome[], { draws, users }: DrawOptions): Accuracy | null {
  if (outcomes.length === 0) return null;
  const outcomesByDraw = Array.from({ length: draws }, (): Outcome[] => []);
  for (const outcome of outcomes) outcomesByDraw[outcome.draw].push(outcome);
  const nonEmptyDraws = outcomesByDraw.filter((drawOutcomes) => drawOutcomes.length > 0);

  const identified = mapDeciders((decider) =>
    computeMean(
      nonEmptyDraws.map(
        (drawOutcomes) => drawOutcomes.filter(({ isCorrect }) => isCorrect[decider]).length / drawOutcomes.length,
      ),
    ),
  );
  const sessions = outcomes.length / nonEmptyDraws.length;
  const falseRejectionRate = 1 - identified.voting;
  return {
    sessions,
    identified,
    falseRejectionRate,
    // Each false rejection is also a false acceptance of one of the other users.
    falseAcceptanceRate: falseRejectionRate / (users - 1),
    interval: computeWilsonInterval(falseRejectionRate, sessions),
  };
}

function mapDeciders<Value>(getValue: (decider: Decider) => Value): Record<Decider, Value> {
  return Object.fromEntries(DECIDERS.map((decider) => [decider, getValue(decider)])) as Record<Decider, Value>;
}
