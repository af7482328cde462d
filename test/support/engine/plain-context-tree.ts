/**
 * A naive reference implementation of the context-tree method: a trie of Maps per user, with each node's mean cached.
 * It is the oracle for the engine's results and the baseline for its speed, so it must import only types from src.
 */
import type { Comparison, FeatureDistances, WordRow } from "../../../src/engine/context-tree/compare.js";
import type { ContextTreeOptions, Direction } from "../../../src/engine/context-tree/parameters.js";
import type { WordInstance } from "../../../src/engine/context-tree/words.js";

const FEATURES = ["PR", "RP", "PP", "RR"] as const;
const STATISTICS = ["mean", "median", "weightedMean", "weightedMedian"] as const;
const TOLERANCE_MS = 1e-6;

/** The PR, RP, PP and RR lists. */
type IntervalLists = number[][];

interface Sample {
  letters: string[];
  lists: IntervalLists;
}

interface Node {
  children: Map<string, Node>;
  instances: IntervalLists[];
  mean: IntervalLists | null;
}

export type PlainModel = Record<Direction, Node>;

interface Match {
  word: number;
  sample: Sample;
  direction: Direction;
  depth: number;
  distances: number[];
  md: number;
  wmd: number | null;
}

export function buildPlainModel(instances: readonly WordInstance[], options: ContextTreeOptions): PlainModel {
  const samples = instances.flatMap((instance) => toSamples(instance, options));
  return { STRAIGHT: buildTree(samples, options), INVERTED: buildTree(samples.map(toInvertedSample), options) };
}

export function comparePlainModels(
  words: readonly WordInstance[],
  models: readonly PlainModel[],
  options: ContextTreeOptions,
): Comparison[] {
  const queries = buildQueries(words, options);
  const comparisons = models.map((model): Comparison => {
    const matches = findMatches(queries, model, options);
    const wordsFound = new Set(matches.map((match) => match.word)).size;
    const mds = matches.map((match) => match.md);
    const wmds = matches.map((match) => match.wmd).filter((wmd) => wmd !== null);
    return {
      wordsFound,
      enoughWords: wordsFound >= options.minWordsFound,
      votes: 0,
      gd: matches.length > 0 ? summarizeDistances(mds, wmds) : null,
    };
  });
  for (const statistic of STATISTICS) {
    const lowest = Math.min(...comparisons.map(({ gd }) => gd?.[statistic] ?? Infinity));
    for (const comparison of comparisons) {
      const value = comparison.gd?.[statistic] ?? null;
      if (value !== null && value - lowest <= TOLERANCE_MS) comparison.votes++;
    }
  }
  return comparisons;
}

export function buildPlainWordTable(
  words: readonly WordInstance[],
  model: PlainModel,
  options: ContextTreeOptions,
): WordRow[] {
  return findMatches(buildQueries(words, options), model, options).map(
    ({ word, sample, direction, depth, distances, md, wmd }) => {
      const letters = sample.letters.slice(0, depth);
      const matched = (direction === "STRAIGHT" ? letters : letters.reverse()).join("");
      const [PR, RP, PP, RR] = distances;
      return { word: words[word].text, matched, direction, depth, distances: { PR, RP, PP, RR }, md, wmd };
    },
  );
}

export function computePlainFeatureDistances(
  words: readonly WordInstance[],
  model: PlainModel,
  options: ContextTreeOptions,
): FeatureDistances[] {
  const matches = findMatches(buildQueries(words, options), model, options);
  if (matches.length === 0) return [];
  return FEATURES.map((feature, index) => {
    const values = matches.map((match) => match.distances[index] / match.depth);
    const repeated = values.flatMap((value, matchIndex) =>
      Array.from({ length: getWeight(matches[matchIndex].distances[index]) }, () => value),
    );
    return { feature, gd: summarizeDistances(values, repeated) };
  });
}

function toSamples({ text, holds, flights }: WordInstance, options: ContextTreeOptions): Sample[] {
  const letters = [...text];
  if (letters.length < options.minWordLength || letters.length > (options.maxWordLength ?? Infinity)) return [];
  const pressToPress = flights.map((flight, index) => holds[index] + flight);
  const releaseToRelease = flights.map((flight, index) => flight + holds[index + 1]);
  const whole = { letters, lists: [holds, flights, pressToPress, releaseToRelease] };
  if (options.units === "WORDS") return [whole];
  return letters.slice(2).map((_, start) => sliceSample(whole, start, start + 3));
}

function sliceSample({ letters, lists }: Sample, from: number, to: number): Sample {
  return {
    letters: letters.slice(from, to),
    lists: lists.map((list, feature) => list.slice(from, feature === 0 ? to : to - 1)),
  };
}

function toInvertedSample({ letters, lists }: Sample): Sample {
  return { letters: letters.toReversed(), lists: lists.map((list) => list.toReversed()) };
}

function buildTree(samples: Sample[], options: ContextTreeOptions): Node {
  const createNode = (): Node => ({ children: new Map(), instances: [], mean: null });
  const root = createNode();
  for (const { letters, lists } of samples) {
    let node = root;
    for (const letter of letters) {
      const child = node.children.get(letter) ?? createNode();
      node.children.set(letter, child);
      node = child;
    }
    node.instances.push(lists);
  }
  if (options.cleaning) removeOutliers(root);
  return root;
}

function removeOutliers(node: Node) {
  node.children.forEach(removeOutliers);
  if (node.instances.length < 2) return;
  const rows = node.instances.map((lists) => lists.flat());
  const means = rows[0].map((_, column) => computeMean(rows.map((row) => row[column])));
  const standardDeviations = means.map((mean, column) =>
    Math.sqrt(computeMean(rows.map((row) => (row[column] - mean) ** 2))),
  );
  const kept = node.instances.filter((_, index) =>
    rows[index].every(
      (value, column) => Math.abs(value - means[column]) <= 3 * standardDeviations[column] + TOLERANCE_MS,
    ),
  );
  if (kept.length > 0) node.instances = kept;
}

function getNodeMean(node: Node, depth: number): IntervalLists {
  if (node.mean) return node.mean;
  const instances = node.instances.length > 0 ? node.instances : collectInstances(node);
  node.mean = FEATURES.map((_, feature) =>
    Array.from({ length: feature === 0 ? depth : depth - 1 }, (_, index) =>
      computeMean(instances.map((lists) => lists[feature][index])),
    ),
  );
  return node.mean;
}

function collectInstances(node: Node): IntervalLists[] {
  return [...node.instances, ...[...node.children.values()].flatMap(collectInstances)];
}

function buildQueries(words: readonly WordInstance[], options: ContextTreeOptions) {
  const trees = options.units === "TRIGRAPHS" ? "STRAIGHT" : options.trees;
  const directions: Direction[] = trees === "COMBINED" ? ["STRAIGHT", "INVERTED"] : [trees];
  return words.flatMap((instance, word) =>
    directions.flatMap((direction) =>
      toSamples(instance, options).map((sample) => ({
        word,
        direction,
        sample: direction === "STRAIGHT" ? sample : toInvertedSample(sample),
      })),
    ),
  );
}

function findMatches(
  queries: ReturnType<typeof buildQueries>,
  model: PlainModel,
  options: ContextTreeOptions,
): Match[] {
  const matches: Match[] = [];
  const searchSample = (word: number, direction: Direction, sample: Sample, isRemainder: boolean) => {
    const { node, depth } = findDeepestNode(model[direction], sample.letters);
    const isFound = depth >= (options.units === "TRIGRAPHS" ? 3 : 2);
    if (isFound) {
      const distances = getNodeMean(node, depth).map((target, feature) =>
        computeDistance(sample.lists[feature], target, options),
      );
      matches.push({
        word,
        sample,
        direction,
        depth,
        distances,
        md: computeMean(distances) / depth,
        wmd: computeWeightedMean(distances, depth),
      });
    }
    const shouldContinue = isFound ? options.recursion !== "R2" : isRemainder && options.recursion === "R0";
    const consumedCount = isFound ? depth : 1;
    if (shouldContinue && consumedCount < sample.letters.length)
      searchSample(word, direction, sliceSample(sample, consumedCount, sample.letters.length), true);
  };
  for (const { word, direction, sample } of queries) searchSample(word, direction, sample, false);
  return matches;
}

function findDeepestNode(root: Node, letters: string[]) {
  let node = root;
  let depth = 0;
  for (const letter of letters) {
    const child = node.children.get(letter);
    if (!child) break;
    node = child;
    depth++;
  }
  return { node, depth };
}

function computeDistance(origin: number[], target: number[], options: ContextTreeOptions) {
  let total = 0;
  for (let index = 0; index < target.length; index++) {
    const difference = Math.abs(origin[index] - target[index]);
    if (options.distance === "CHEBYSHEV") total = Math.max(total, difference);
    else total += options.distance === "MANHATTAN" ? difference : difference * difference;
  }
  return options.distance === "EUCLIDEAN" ? Math.sqrt(total) : total;
}

function getWeight(value: number) {
  if (value <= 100 + TOLERANCE_MS) return 15;
  if (value <= 200 + TOLERANCE_MS) return 5;
  return value <= 500 + TOLERANCE_MS ? 1 : 0;
}

function computeWeightedMean(distances: number[], depth: number) {
  let total = 0;
  let totalWeight = 0;
  for (const value of distances) {
    total += value * getWeight(value);
    totalWeight += getWeight(value);
  }
  return totalWeight > 0 ? total / totalWeight / depth : null;
}

function summarizeDistances(unweighted: number[], weighted: number[]) {
  return {
    mean: computeMean(unweighted),
    median: computeMedian(unweighted),
    weightedMean: weighted.length > 0 ? computeMean(weighted) : null,
    weightedMedian: weighted.length > 0 ? computeMedian(weighted) : null,
  };
}

function computeMean(values: number[]) {
  return values.reduce((total, value) => total + value, 0) / values.length;
}

function computeMedian(values: number[]) {
  const sorted = values.toSorted((first, second) => first - second);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
