import type { Batch } from "./batch.js";
import { buildRequestBody, resolveIngestUrl, sendIngestRequest, type UploadFailure } from "./ingest.js";
import { BatchQueue } from "./queue.js";
import { TokenCache } from "./token-cache.js";
import type { UploadOptions } from "./types.js";

const INITIAL_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 60_000;

/** Caps `Retry-After`, so that a wrong value can't suspend uploads for a whole exam. */
const MAX_RETRY_AFTER_MS = 600_000;

/** Long enough for a server restart, and short enough not to block a student's submission. */
const FLUSH_TIMEOUT_MS = 10_000;

/** Browsers limit in-flight keepalive requests to 64 KiB in total. The rest is left for the page's own requests. */
const MAX_KEEPALIVE_BYTES = 60_000;

export const NO_TOKEN_FAILURE: UploadFailure = { kind: "transient", message: "The page could not get a token." };

/** Sends a session's queued batches, one at a time, until the server has acknowledged them all. */
export class Uploader {
  readonly #options: UploadOptions;
  readonly #url: string;
  readonly #queue: BatchQueue;
  readonly #onResult: (failure?: UploadFailure) => void;
  /** Failures by storage key. These batches stay queued for the next page load and don't block later ones. */
  readonly #rejectedBatches = new Map<string, UploadFailure>();
  readonly #keepaliveKeys = new Set<string>();
  /** One listener per pending `flush`, called with the outcome of each pass over the queue. */
  readonly #flushListeners = new Set<(failure?: UploadFailure) => void>();
  readonly #tokenCache: TokenCache;
  #isSending = false;
  #failureCount = 0;
  #earliestSendTime = 0;
  #retryTimer: number | undefined;

  constructor(options: UploadOptions, onResult: (failure?: UploadFailure) => void) {
    this.#options = options;
    this.#url = resolveIngestUrl(options.server);
    // Any phrase may be a secret, which must never be written to disk.
    this.#queue = new BatchQueue([this.#url, options.userId, options.sessionId], Boolean(options.phraseId));
    this.#tokenCache = new TokenCache(options);
    this.#onResult = onResult;
    // The token is fetched eagerly, because an unloading page can't wait for one.
    void this.#tokenCache.get().then((token) => token || onResult(NO_TOKEN_FAILURE));
  }

  add(batch: Batch): void {
    const { tokenUrl } = this.#options;
    const token = this.#tokenCache.current;
    this.#queue.add({ ...batch, token, tokenUrl: tokenUrl && new URL(tokenUrl, document.baseURI).href });
  }

  cancelRetry(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
  }

  /** Sends the queued batches, unless a retry is already scheduled. */
  send(): void {
    if (this.#retryTimer === undefined) void this.#drainQueue();
  }

  /** Sends without waiting for the backoff, but not before the server's `Retry-After` has elapsed. */
  sendNow(): void {
    if (Date.now() >= this.#earliestSendTime) void this.#drainQueue();
  }

  flush(): Promise<void> {
    return new Promise((resolve, reject) => {
      const settleFlush = (message?: string): void => {
        clearTimeout(timer);
        this.#flushListeners.delete(handleResult);
        if (message === undefined) resolve();
        else reject(new Error(`Keywitness: the typing is not yet sent. ${message}`));
      };
      let timeoutReason = "The server has not answered.";
      const timer = setTimeout(() => settleFlush(timeoutReason), FLUSH_TIMEOUT_MS);
      const handleResult = (failure?: UploadFailure): void => {
        if (failure?.kind === "transient") timeoutReason = failure.message;
        else settleFlush(failure?.kind === "consent" ? undefined : failure?.message);
      };
      this.#flushListeners.add(handleResult);
      this.#failureCount = 0;
      this.sendNow();
    });
  }

  /** Starts keepalive requests, which outlive the page. Batches beyond the size limit wait for the next page load. */
  sendKeepalive(): void {
    const token = this.#tokenCache.current;
    if (token === undefined || Date.now() < this.#earliestSendTime) return;
    let totalBytes = 0;
    for (const key of this.#listPendingKeys()) {
      const batch = this.#queue.get(key);
      if (!batch) continue;
      const body = buildRequestBody(this.#options, batch);
      totalBytes += body.size;
      if (totalBytes > MAX_KEEPALIVE_BYTES) return;
      if (this.#keepaliveKeys.has(key)) continue;
      this.#keepaliveKeys.add(key);
      void sendIngestRequest(this.#url, token, body, true).then((failure) => {
        this.#keepaliveKeys.delete(key);
        if (!failure) this.#queue.remove(key);
      });
    }
  }

  #listPendingKeys(): string[] {
    return this.#queue.listKeys().filter((key) => !this.#rejectedBatches.has(key));
  }

  async #drainQueue(): Promise<void> {
    if (this.#isSending) return;
    this.cancelRetry();
    this.#isSending = true;
    let failure: UploadFailure | undefined;
    // The queue is re-read for each batch. The last read and the flush listeners run in the same microtask, so no batch
    // can be added between them.
    for (let key; !failure && (key = this.#listPendingKeys()[0]);) failure = await this.#sendBatch(key);
    this.#isSending = false;

    if (failure?.kind === "consent") this.#queue.listKeys().forEach((key) => this.#queue.remove(key));
    else if (failure) this.#scheduleRetry(failure);
    else [failure] = this.#rejectedBatches.values();
    this.#flushListeners.forEach((listener) => listener(failure));
    this.#onResult(failure ?? (this.#tokenCache.hasFailed ? NO_TOKEN_FAILURE : undefined));
  }

  /** Resolves to a failure only if it would affect the next batch too. */
  async #sendBatch(key: string): Promise<UploadFailure | undefined> {
    const batch = this.#queue.get(key);
    let failure = batch && (await this.#postBatch(key, batch));
    // A rejected token has been discarded, so this immediate retry fetches a new one.
    if (batch && failure?.kind === "token") failure = await this.#postBatch(key, batch);

    if (!failure) this.#queue.remove(key);
    else if (failure.kind === "batch") this.#rejectedBatches.set(key, failure);
    else return failure;
    this.#failureCount = 0;
    return undefined;
  }

  async #postBatch(key: string, batch: Batch): Promise<UploadFailure | undefined> {
    const token = await this.#tokenCache.get();
    if (!token) return NO_TOKEN_FAILURE;
    const failure = await sendIngestRequest(this.#url, token, buildRequestBody(this.#options, batch));
    if (failure?.kind === "token") this.#tokenCache.current = undefined;
    // A later page needs the newest token, which may have arrived after the batch was queued.
    if (failure?.kind === "transient" && token !== batch.token) this.#queue.set(key, { ...batch, token });
    return failure;
  }

  /** Exponential backoff with jitter, so that clients don't all retry at once after an outage. */
  #scheduleRetry({ retryAfterMs = 0 }: UploadFailure): void {
    const serverDelayMs = Math.min(Math.max(retryAfterMs, 0), MAX_RETRY_AFTER_MS);
    const backoffMs = Math.min(INITIAL_BACKOFF_MS * 2 ** this.#failureCount++, MAX_BACKOFF_MS);
    this.#earliestSendTime = Date.now() + serverDelayMs;
    this.#retryTimer = setTimeout(() => void this.#drainQueue(), serverDelayMs + (backoffMs * (1 + Math.random())) / 2);
  }
}
