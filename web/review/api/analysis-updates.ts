// Reloads a view when a stored result that it shows as pending has been computed.
import { createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { sendRequest } from "./client.js";
import { type Enum, graphql } from "./graphql.js";

/** Unlike a result, the state is not audited, so polling it doesn't fill the audit log. */
const ANALYSIS_STATES_QUERY = graphql(`
  query AnalysisStates($ids: [ID!]!, $first: Int!) {
    sessions(filter: { ids: $ids }, first: $first) {
      nodes {
        id
        analysisState
      }
    }
  }
`);

/** The interval grows by `factor` with each poll that finds no change. */
const POLL_INTERVAL = { minMs: 1_500, maxMs: 15_000, factor: 1.3 };

interface Watcher {
  sessionId: string;
  reload(): void;
}

/** Reloads the data of the nearest `AsyncContent`. */
export const ReloadContext = createContext<() => void>(() => {});

const watchers = new Set<Watcher>();
let pollIntervalMs = POLL_INTERVAL.minMs;
let isPollScheduled = false;

/** One request serves all watchers. A session that is no longer listed has been erased, which is also a change. */
async function notifyWatchers(): Promise<void> {
  const polledWatchers = [...watchers];
  if (polledWatchers.length === 0 || document.hidden) return;
  const ids = polledWatchers.map(({ sessionId }) => sessionId);
  const { nodes } = (await sendRequest(ANALYSIS_STATES_QUERY, { ids, first: ids.length })).sessions;
  const pendingIds = new Set(nodes.filter(({ analysisState }) => analysisState === "PENDING").map(({ id }) => id));
  for (const watcher of polledWatchers) {
    if (watchers.has(watcher) && !pendingIds.has(watcher.sessionId)) watcher.reload();
  }
}

function schedulePoll(): void {
  if (isPollScheduled || watchers.size === 0) return;
  isPollScheduled = true;
  setTimeout(async () => {
    // The next poll is the retry of a failed one.
    await notifyWatchers().catch(() => {});
    pollIntervalMs = Math.min(POLL_INTERVAL.maxMs, pollIntervalMs * POLL_INTERVAL.factor);
    isPollScheduled = false;
    schedulePoll();
  }, pollIntervalMs);
}

/** While `state` is PENDING, polls the session, and reloads the enclosing `AsyncContent` when that changes. */
export function useAnalysisUpdate(sessionId: string, state: Enum<"AnalysisState"> | undefined): void {
  const reload = useContext(ReloadContext);
  useEffect(() => {
    if (state !== "PENDING") return;
    const watcher = { sessionId, reload };
    watchers.add(watcher);
    pollIntervalMs = POLL_INTERVAL.minMs;
    schedulePoll();
    return () => void watchers.delete(watcher);
  }, [sessionId, state]);
}
