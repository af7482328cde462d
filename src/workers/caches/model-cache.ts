import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";
import type { ProfileRef } from "../../store/repositories/profiles.js";

const MAX_CACHE_BYTES = 2 ** 30;
/** Expiry frees the models of profiles that another server replaced or erased, which are never requested again. */
const IDLE_TIMEOUT_MS = 3_600_000;

export interface CachedModel {
  userId: number;
  /** The sessions that the model was built from. None of them may be scored against it. */
  sessionIds: number[];
  byteLength: number;
}

/** An LRU cache of models by profile ID. Every enrollment change creates a new ID, so entries never become stale. */
export class ModelCache<Model extends CachedModel> {
  private readonly loadMutex = new Mutex();
  private readonly models = new LRUCache<string | number, Model>({
    maxSize: MAX_CACHE_BYTES,
    sizeCalculation: ({ byteLength }) => byteLength + 1,
    ttl: IDLE_TIMEOUT_MS,
    ttlResolution: 1_000,
    updateAgeOnGet: true,
  });

  /** `loadBatchSize` bounds the memory that filling a cold cache needs, and how long it blocks the embedded database. */
  constructor(private readonly loadBatchSize: number) {
    setInterval(() => this.models.purgeStale(), IDLE_TIMEOUT_MS / 10).unref();
  }

  /** `variant` distinguishes models of the same profile that were built with different options. */
  async getOrLoad(
    profiles: readonly ProfileRef[],
    loadModels: (missingProfiles: ProfileRef[]) => Promise<Model[]>,
    variant = "",
  ): Promise<Model[]> {
    const keys = profiles.map(({ id }) => (variant ? `${id}:${variant}` : id));
    const models = keys.map((key) => this.models.get(key));
    const missingIndices = [...models.keys()].filter((index) => !models[index]);
    while (missingIndices.length > 0) {
      const batchIndices = missingIndices.splice(0, this.loadBatchSize);
      await this.loadMutex.runExclusive(async () => {
        // A concurrent call may have loaded some of these models while this one waited for the mutex.
        for (const index of batchIndices) models[index] = this.models.get(keys[index]);
        const indicesToLoad = batchIndices.filter((index) => !models[index]);
        if (indicesToLoad.length === 0) return;
        const loadedModels = await loadModels(indicesToLoad.map((index) => profiles[index]));
        indicesToLoad.forEach((index, loadedIndex) => {
          models[index] = loadedModels[loadedIndex];
          this.models.set(keys[index], loadedModels[loadedIndex]);
        });
      });
    }
    return models as Model[];
  }

  evictUsers(userIds: readonly number[]): void {
    const evictedIds = new Set(userIds);
    for (const [key, { userId }] of [...this.models]) if (evictedIds.has(userId)) this.models.delete(key);
  }
}
