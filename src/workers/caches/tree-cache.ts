import { LRUCache } from "lru-cache";
import { buildTreeModel, getModelVariant, type TreeModel } from "../../engine/context-tree/model.js";
import { type ContextTreeOptions, DEFAULT_CONTEXT_TREE_OPTIONS } from "../../engine/context-tree/parameters.js";
import type { Word } from "../../engine/context-tree/words.js";
import type { Database } from "../../store/database/handle.js";
import type { ProfileRef } from "../../store/repositories/profiles.js";
import { loadTrieRows, type SessionWords } from "../../store/repositories/trie-rows.js";
import { type CachedModel, ModelCache } from "./model-cache.js";

const DEFAULT_VARIANT = getModelVariant(DEFAULT_CONTEXT_TREE_OPTIONS);
/** One user at a time: a session has hundreds of trie rows, and ingest waits while the embedded database reads them. */
const LOAD_BATCH_SIZE = 1;

interface CachedTree extends CachedModel {
  model: TreeModel;
}

function buildUserTree(userId: number, rows: SessionWords[], options: ContextTreeOptions): CachedTree {
  const sessions = rows.filter((row) => row.userId === userId);
  const model = buildTreeModel(
    sessions.flatMap(({ instances }) => instances),
    options,
  );
  return { userId, sessionIds: sessions.map(({ sessionId }) => sessionId), model, byteLength: model.memory.byteLength };
}

/** Users' context trees, built from their trie rows on a cache miss. */
export class TreeCache extends ModelCache<CachedTree> {
  /** Probe words by session ID and batch count, so that the consecutive tasks of one query load the probe only once. */
  readonly recentWords = new LRUCache<string, Word[]>({ max: 8, ttl: 1_000, ttlAutopurge: true });

  constructor(private readonly db: Database) {
    super(LOAD_BATCH_SIZE);
  }

  /**
   * The model of each profile, built without the session `excludedSessionId`, and only from the sessions of the course
   * `onlyCourseId` unless that is null. A model is null if no such session is enrolled.
   */
  async getModelsExcludingSession(
    excludedSessionId: number,
    profiles: readonly ProfileRef[],
    options: ContextTreeOptions,
    onlyCourseId: number | null,
  ): Promise<(TreeModel | null)[]> {
    const loadRows = async (userIds: number[]): Promise<SessionWords[]> =>
      (await loadTrieRows(this.db, userIds)).filter(
        ({ courseId }) => onlyCourseId === null || courseId === onlyCourseId,
      );
    const loadTrees = async (missingProfiles: ProfileRef[]): Promise<CachedTree[]> => {
      const rows = await loadRows(missingProfiles.map(({ userId }) => userId));
      return missingProfiles.map(({ userId }) => buildUserTree(userId, rows, options));
    };
    const variant = getModelVariant(options);
    const isDefault = variant === DEFAULT_VARIANT && onlyCourseId === null;
    const trees = await this.getOrLoad(profiles, loadTrees, isDefault ? "" : `${variant}:${onlyCourseId}`);

    const index = trees.findIndex(({ sessionIds }) => sessionIds.includes(excludedSessionId));
    if (index >= 0) {
      const { userId } = trees[index];
      const remainingRows = (await loadRows([userId])).filter(({ sessionId }) => sessionId !== excludedSessionId);
      trees[index] = buildUserTree(userId, remainingRows, options);
    }
    return trees.map(({ sessionIds, model }) => (sessionIds.length > 0 ? model : null));
  }
}
