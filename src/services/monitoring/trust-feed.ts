import { isDeepStrictEqual } from "node:util";
import DataLoader from "dataloader";
import type { RunningTrust } from "../../engine/monitoring/running-trust.js";
import type { SessionRecord } from "../../store/records.js";
import { loadOpenSessionBatchCounts } from "../../store/repositories/trust.js";
import type { App } from "../app.js";
import { POLL_INTERVAL_MS, refreshTrust } from "./trust.js";

/** After this many polls without a new batch, an idle subscription checks again its access and the user's profile. */
const MAX_IDLE_POLL_COUNT = 10;

/** Loads the subscribed session, and rejects if the subscriber may not read it. */
type LoadAuthorizedSession = () => Promise<SessionRecord>;

/** Sends trust updates to subscribers. It polls the database, so it sees the batches that any server stored. */
export class TrustFeed {
  /**
   * Resolves at the next multiple of `POLL_INTERVAL_MS` to a session's `batchCount`, or to null if the session isn't
   * open. All subscriptions share one statement per interval.
   */
  private readonly nextBatchCounts = new DataLoader<number, number | null>(
    async (sessionIds) => {
      // A statement after shutdown would reconnect to the database and keep the process alive.
      this.app.shutdownSignal.throwIfAborted();
      const batchCounts = await loadOpenSessionBatchCounts(this.app.db, sessionIds);
      return sessionIds.map((id) => batchCounts.get(id) ?? null);
    },
    {
      cache: false,
      batchScheduleFn: (dispatch) => setTimeout(dispatch, POLL_INTERVAL_MS - (Date.now() % POLL_INTERVAL_MS)).unref(),
    },
  );

  constructor(private readonly app: App) {}

  /** Yields the present trust, then the trust after new batches or a new profile, until the session closes. */
  subscribe(loadSession: LoadAuthorizedSession): AsyncIterableIterator<RunningTrust | null> {
    const cancellation = new AbortController();
    const updates = this.pollUpdates(loadSession, cancellation.signal);
    return {
      next: () => updates.next(),
      // A generator's `return` waits for the next `yield`, which an idle session never reaches, so abort the loop too.
      return() {
        cancellation.abort();
        return updates.return(null);
      },
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }

  private async *pollUpdates(
    loadSession: LoadAuthorizedSession,
    signal: AbortSignal,
  ): AsyncGenerator<RunningTrust | null> {
    let lastBatchCount = -1;
    let lastTrust: RunningTrust | null = null;
    while (!signal.aborted) {
      const session = await loadSession();
      const trust = await refreshTrust(this.app, session);
      if (session.batchCount !== lastBatchCount || !isDeepStrictEqual(trust, lastTrust)) yield trust;
      if (session.closedAt) return;
      lastBatchCount = session.batchCount;
      lastTrust = trust;
      for (let pollCount = 0; pollCount < MAX_IDLE_POLL_COUNT && !signal.aborted; pollCount++) {
        if ((await this.nextBatchCounts.load(session.id)) !== lastBatchCount) break;
      }
    }
  }
}
