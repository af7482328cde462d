import type { Batch } from "./batch.js";
import { getPageState } from "./page-state.js";

const KEY_PREFIX = "keywitness:";

/** Older batches are deleted. Their tokens have expired, and their user may never return for a new one. */
const MAX_BATCH_AGE_MS = 14 * 24 * 3600 * 1000;

export type QueueId = [url: string, userId: string, sessionId: string];

/** The JSON of each `QueueId` that this page has opened. */
const openedQueueIds = getPageState("queues", new Set<string>());

/** Returns the stored queues that this page has not opened. */
export function listUnopenedQueues(): QueueId[] {
  const queueIds = new Set(listStoredKeys().map((key) => key.slice(key.indexOf("["))));
  return [...queueIds].flatMap((id) => (!openedQueueIds.has(id) && withStorage(() => [JSON.parse(id)])) || []);
}

/**
 * The unacknowledged batches of one session, from any tab or page load. They are in `localStorage`, the only storage
 * that an unloading page can still write to. Each batch has its own key and immutable events, so tabs need no lock: at
 * worst two tabs send the same batch, and the server stores it once.
 */
export class BatchQueue {
  /** In-memory copies of this page's batches, for when `localStorage` is full, blocked or cleared. */
  readonly #localBatches = new Map<string, Batch>();
  readonly #keySuffix: string;
  readonly #isMemoryOnly: boolean;

  constructor(id: QueueId, isMemoryOnly = false) {
    this.#keySuffix = JSON.stringify(id);
    this.#isMemoryOnly = isMemoryOnly;
    openedQueueIds.add(this.#keySuffix);
  }

  add(batch: Batch): void {
    this.set(`${KEY_PREFIX}${Date.now()}:${batch.streamId}:${batch.number}:${this.#keySuffix}`, batch);
  }

  set(key: string, batch: Batch): void {
    this.#localBatches.set(key, batch);
    if (!this.#isMemoryOnly) withStorage((storage) => storage.setItem(key, JSON.stringify(batch)));
  }

  /** Returns the session's storage keys, oldest first. */
  listKeys(): string[] {
    const storedKeys = listStoredKeys().filter((key) => key.endsWith(this.#keySuffix));
    return [...new Set([...storedKeys, ...this.#localBatches.keys()])].sort();
  }

  /** Returns undefined if another tab has sent and removed the batch. */
  get(key: string): Batch | undefined {
    return this.#localBatches.get(key) ?? withStorage((storage) => JSON.parse(storage.getItem(key) ?? "") as Batch);
  }

  remove(key: string): void {
    this.#localBatches.delete(key);
    withStorage((storage) => storage.removeItem(key));
  }
}

export function deleteExpiredBatches(): void {
  for (const key of listStoredKeys()) {
    const queuedAt = parseInt(key.slice(KEY_PREFIX.length));
    if (Date.now() - queuedAt > MAX_BATCH_AGE_MS) withStorage((storage) => storage.removeItem(key));
  }
}

function listStoredKeys(): string[] {
  return (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(KEY_PREFIX));
}

/** Returns undefined if `callback` throws. Where storage is blocked, even reading `localStorage` throws. */
function withStorage<Result>(callback: (storage: Storage) => Result): Result | undefined {
  try {
    return callback(localStorage);
  } catch {
    return undefined;
  }
}
