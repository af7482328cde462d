import { setTimeout as sleep } from "node:timers/promises";
import { computeQuantile } from "../../../src/engine/math/statistics.js";
import { type ApiClient, ApiError } from "../../harness/api-client.js";
import type { Figure } from "../../harness/figures.js";

/** The same timeout and initial backoff as the recorder's. */
const TIMEOUT_MS = 30_000;
const FIRST_BACKOFF_MS = 1_000;
/** The recorder retries indefinitely; the benchmark must terminate. */
const MAX_ATTEMPT_COUNT = 7;

/** Sends the requests of one kind and records their latencies, retries and failures. */
export class RequestTracker {
  failureCount = 0;
  retryCount = 0;
  private readonly latencies: number[] = [];

  constructor(
    private readonly api: ApiClient,
    private readonly name: string,
  ) {}

  /** Returns true on success. Latency is measured from `dueAt`, so it includes queueing and retries. */
  async sendRequest(body: string, dueAt = performance.now(), key?: string): Promise<boolean> {
    await sleep(Math.max(0, dueAt - performance.now()));
    for (let attempt = 1; ; attempt++) {
      try {
        await this.api.postBody(body, key, AbortSignal.timeout(TIMEOUT_MS));
        this.latencies.push(performance.now() - dueAt);
        return true;
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "TRY_LATER" && attempt < MAX_ATTEMPT_COUNT)) {
          if (this.failureCount++ === 0) console.error(`The first failure of ${this.name}: ${error}`);
          return false;
        }
        this.retryCount++;
        await sleep(error.retryAfterMs + (FIRST_BACKOFF_MS * 2 ** (attempt - 1) * (1 + Math.random())) / 2);
      }
    }
  }

  toFigures(): Figure[] {
    const work = `Exam day, ${this.latencies.length} × ${this.name}`;
    return [50, 99].map((percent) => ({
      work: `${work}, p${percent}`,
      value: computeQuantile(this.latencies, percent / 100),
      unit: "ms",
    }));
  }
}
