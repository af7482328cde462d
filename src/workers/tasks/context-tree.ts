import {
  buildWordTable,
  compareWords,
  type Comparison,
  computeFeatureDistances,
  type FeatureDistances,
  voteOnModels,
  type WordRow,
} from "../../engine/context-tree/compare.js";
import type { TreeModel } from "../../engine/context-tree/model.js";
import type { ContextTreeOptions } from "../../engine/context-tree/parameters.js";
import { extractWords, type Word } from "../../engine/context-tree/words.js";
import type { SessionRecord } from "../../store/records.js";
import { type PackedProfileRefs, unpackProfileRefs } from "../../store/repositories/profiles.js";
import type { TaskContext } from "../task-context.js";

export interface TreeQuery {
  session: SessionRecord;
  profiles: PackedProfileRefs;
  options: ContextTreeOptions;
  /** If not null, the trees hold only the words of this course's sessions. Every output reveals which words they hold. */
  onlyCourseId: number | null;
}

/** Parallel arrays with an entry per user. Copying 1,000 objects between threads would add about 1 ms to a query. */
export type TreeScores = Record<"userIds" | "votes" | "scores", Float64Array>;

export type TreeDistances = Omit<Comparison, "votes">;
export const EMPTY_TREE_DISTANCES: TreeDistances = { wordsFound: 0, enoughWords: false, gd: null };

export interface TreeDetails {
  features: FeatureDistances[];
  wordTable: WordRow[];
}

export async function extractSessionWords(context: TaskContext, session: SessionRecord): Promise<Word[]> {
  if (session.textDeletedAt) return [];
  return extractWords((await context.loadRecording(session)).typing.keystrokes);
}

async function loadProbeWords(context: TaskContext, session: SessionRecord): Promise<Word[]> {
  if (session.textDeletedAt) return [];
  const { recentWords } = context.trees;
  const cacheKey = `${session.id}:${session.batchCount}`;
  const words = recentWords.get(cacheKey) ?? (await extractSessionWords(context, session));
  recentWords.set(cacheKey, words, { noUpdateTTL: true });
  return words;
}

function loadWordsAndModels(
  context: TaskContext,
  { session, profiles, options, onlyCourseId }: TreeQuery,
): Promise<[Word[], (TreeModel | null)[]]> {
  return Promise.all([
    loadProbeWords(context, session),
    context.trees.getModelsExcludingSession(session.id, unpackProfileRefs(profiles), options, onlyCourseId),
  ]);
}

/** The votes of the paper's Table 2, for every profile that has an enrolled session other than the probe. */
export async function compareTrees(context: TaskContext, query: TreeQuery): Promise<TreeScores> {
  const [words, models] = await loadWordsAndModels(context, query);
  const userIds = unpackProfileRefs(query.profiles)
    .filter((_, index) => models[index])
    .map(({ userId }) => userId);
  const existingModels = models.filter((model) => model !== null);
  const results = voteOnModels(words, existingModels, query.options);
  return {
    userIds: new Float64Array(userIds),
    votes: new Float64Array(results.map(({ votes }) => votes)),
    scores: new Float64Array(results.map(({ score }) => score)),
  };
}

/** The other columns of Table 2, which are needed only for the candidates that a query returns. */
export async function computeTreeDistances(context: TaskContext, query: TreeQuery): Promise<TreeDistances[]> {
  const [words, models] = await loadWordsAndModels(context, query);
  const existingModels = models.filter((model) => model !== null);
  const comparisons = compareWords(words, existingModels, query.options);
  // Omit `votes`: they are relative to this subset of the candidates, not to the whole gallery.
  const distances = comparisons.map(({ wordsFound, enoughWords, gd }) => ({ wordsFound, enoughWords, gd }));
  return models.map((model) => (model ? distances[existingModels.indexOf(model)] : EMPTY_TREE_DISTANCES));
}

export async function computeTreeDetails(context: TaskContext, query: TreeQuery): Promise<TreeDetails[]> {
  const { options } = query;
  const [words, models] = await loadWordsAndModels(context, query);
  return models.map((model) => ({
    features: model ? computeFeatureDistances(words, model, options) : [],
    wordTable: model ? buildWordTable(words, model, options) : [],
  }));
}
