import type { Database } from "../store/database/handle.js";
import type { SessionExtent } from "../store/repositories/batches.js";
import { ProfileCache } from "./caches/profile-cache.js";
import { TreeCache } from "./caches/tree-cache.js";
import { loadRecordings, type Recording } from "./recordings.js";

/** The state that the tasks of one thread share: the database handle and the model caches. */
export class TaskContext {
  readonly trees: TreeCache;
  readonly profiles: ProfileCache;

  constructor(readonly db: Database) {
    this.trees = new TreeCache(db);
    this.profiles = new ProfileCache(db);
  }

  async loadRecording(session: SessionExtent): Promise<Recording> {
    return (await loadRecordings(this.db, [session]))[0];
  }

  evictUsers(userIds: readonly number[]): void {
    this.trees.evictUsers(userIds);
    this.profiles.evictUsers(userIds);
  }
}
