import { sleepUnlessAborted } from "../../common/abortable-sleep.js";
import {
  deleteScrubRequests,
  listScrubRequestIds,
  listTableNames,
  vacuumTable,
} from "../../store/repositories/scrub-requests.js";
import type { App } from "../app.js";
import { logLoopError } from "../monitoring/session-failures.js";

const POLL_INTERVAL_MS = 5_000;
/** A vacuum reads the whole indexes of a table with deleted rows. This bounds its share of the time to a tenth. */
const IDLE_MS_PER_BUSY_MS = 9;

async function serveScrubRequests({ db, shutdownSignal }: App): Promise<void> {
  const requestIds = await listScrubRequestIds(db);
  if (requestIds.length === 0) return;
  for (const name of await listTableNames(db)) {
    if (shutdownSignal.aborted) return;
    await vacuumTable(db, name);
  }
  await deleteScrubRequests(db, requestIds);
}

/** Vacuums PostgreSQL after each erasure, until the app closes. The embedded database has a scrubber of its own. */
export async function runVacuumLoop(app: App): Promise<void> {
  const signal = app.shutdownSignal;
  while (app.settings.databaseUrl && !signal.aborted) {
    const startedAt = performance.now();
    await serveScrubRequests(app).catch(logLoopError);
    const delayMs = Math.max(POLL_INTERVAL_MS, IDLE_MS_PER_BUSY_MS * (performance.now() - startedAt));
    await sleepUnlessAborted(delayMs, signal);
  }
}
