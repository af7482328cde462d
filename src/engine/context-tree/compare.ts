import { computeMean, computeMedian, sum } from "../math/statistics.js";
import { type MedianBounds, NO_MEDIAN_BOUNDS } from "./match-buffer.js";
import type { TreeModel } from "./model.js";
import { type ContextTreeOptions, type Direction, getDistanceWeight, TOLERANCE_MS } from "./parameters.js";
import { readText } from "./probe.js";
import { TreeSearch } from "./search.js";
import { type Comparison, computeComparisonScore, countVotes, type GlobalDistances } from "./votes.js";
import { type Feature, FEATURES, type WordInstance } from "./words.js";

export { type Comparison, computeComparisonScore, type GlobalDistances, rankByVotes } from "./votes.js";

export interface FeatureDistances {
  feature: Feature;
  gd: GlobalDistances;
}

/** One match: a row of the paper's Table 1. */
export interface WordRow {
  word: string;
  /** The part of the word that was found, in typing order for both directions. */
  matched: string;
  direction: Direction;
  depth: number;
  distances: Record<Feature, number>;
  md: number;
  /** Null if all four distances have weight 0. */
  wmd: number | null;
}

/** One candidate's votes, and the result of `computeComparisonScore`. */
export interface CandidateScore {
  votes: number;
  score: number;
}

/** Compares a probe's words with each model. Votes are relative to the models given. */
export function compareWords(
  words: readonly WordInstance[],
  models: readonly TreeModel[],
  options: ContextTreeOptions,
): Comparison[] {
  // `wordsFound` counts a word once, even if it has several matches.
  const isFound = new Uint8Array(words.length);
  const search = new TreeSearch(words, options, (wordIndex) => (isFound[wordIndex] = 1));
  const results = models.map((model) => {
    isFound.fill(0);
    search.searchModel(model);
    const wordsFound = sum(isFound);
    return {
      wordsFound,
      enoughWords: wordsFound >= options.minWordsFound,
      gd: search.matches.computeGlobalDistances(),
    };
  });
  const votes = countVotes(results.map(({ gd }) => gd));
  return results.map((result, index) => ({ ...result, votes: votes[index] }));
}

/** Gives the same votes as `compareWords`, faster: it skips each median that must exceed the lowest found so far. */
export function voteOnModels(
  words: readonly WordInstance[],
  models: readonly TreeModel[],
  options: ContextTreeOptions,
): CandidateScore[] {
  const search = new TreeSearch(words, options);
  const bounds = { ...NO_MEDIAN_BOUNDS };
  const distances = models.map((model) => {
    search.searchModel(model);
    const gd = search.matches.computeGlobalDistances(bounds);
    if (gd) updateBounds(bounds, gd);
    return gd;
  });
  return countVotes(distances).map((votes, index) => ({
    votes,
    score: computeComparisonScore({ votes, gd: distances[index] }),
  }));
}

function updateBounds(bounds: MedianBounds, { median, weightedMedian }: GlobalDistances): void {
  bounds.median = Math.min(bounds.median, median + TOLERANCE_MS);
  bounds.weightedMedian = Math.min(bounds.weightedMedian, (weightedMedian ?? Infinity) + TOLERANCE_MS);
}

/** The four gd values of each feature alone. Empty when no word was found. */
export function computeFeatureDistances(
  words: readonly WordInstance[],
  model: TreeModel,
  options: ContextTreeOptions,
): FeatureDistances[] {
  const rows = buildWordTable(words, model, options);
  if (rows.length === 0) return [];
  return FEATURES.map((feature) => {
    const values = rows.map(({ distances, depth }) => distances[feature] / depth);
    // The weights are integers, so they can be applied as frequency weights, by repeating each value.
    const weighted = rows.flatMap(({ distances }, rowIndex) =>
      Array<number>(getDistanceWeight(distances[feature])).fill(values[rowIndex]),
    );
    const gd = {
      mean: computeMean(values),
      median: computeMedian(values),
      weightedMean: weighted.length > 0 ? computeMean(weighted) : null,
      weightedMedian: weighted.length > 0 ? computeMedian(weighted) : null,
    };
    return { feature, gd };
  });
}

/** Every match, in the order of the probe's words, straight before inverted. */
export function buildWordTable(
  words: readonly WordInstance[],
  model: TreeModel,
  options: ContextTreeOptions,
): WordRow[] {
  const rows = words.map((): WordRow[] => []);
  const search: TreeSearch = new TreeSearch(words, options, (wordIndex, sequence, start, depth) => {
    const { matches } = search;
    const [PR, RP, PP, RR] = matches.latestDistances;
    const wmd = matches.weightedMeanDistances[matches.count - 1];
    rows[wordIndex].push({
      word: words[wordIndex].text,
      matched: readText(sequence, start, depth),
      direction: sequence.direction,
      depth,
      distances: { PR, RP, PP, RR },
      md: matches.meanDistances[matches.count - 1],
      wmd: Number.isNaN(wmd) ? null : wmd,
    });
  });
  search.searchModel(model);
  return rows.flat();
}
