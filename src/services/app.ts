import { setTimeout as sleep } from "node:timers/promises";
import type { Settings } from "../common/config.js";
import { SHUTDOWN_TIMEOUTS_MS } from "../common/limits.js";
import { openDatabase } from "../store/database/connection.js";
import type { Database } from "../store/database/handle.js";
import type { OpenMode } from "../store/embedded/data-directory.js";
import { JobQueue } from "../store/job-queue.js";
import { getJournalPath } from "../store/journal/journal-file.js";
import { JournalWriter } from "../store/journal/journal-writer.js";
import { type TaskRunner, createInlineTaskRunner, createThreadedTaskRunner } from "../workers/pool.js";

export { mapTransientError } from "../store/database/transient-errors.js";

/** The shared resources that every service takes as its first parameter. */
export interface App {
  settings: Settings;
  db: Database;
  jobs: JobQueue;
  journal: JournalWriter;
  analysis: TaskRunner;
  /** Aborted when `close` is called. */
  shutdownSignal: AbortSignal;
  /** Values that background work publishes for the metrics. */
  gauges: { outdatedResultCount: number };
  /** Makes `close` wait for `loop` as long as for a job. The loop must end after `shutdownSignal` is aborted. */
  trackLoop(loop: Promise<void>): void;
  close(): Promise<void>;
}

/**
 * In EXCLUSIVE mode, which a server uses, analysis runs in worker threads to keep the event loop responsive. A CLI
 * command runs it on the main thread.
 */
export async function openApp(settings: Settings, mode: OpenMode): Promise<App> {
  const database = await openDatabase(settings, mode);
  const jobs = await JobQueue.open(database.url).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  const analysis = mode === "EXCLUSIVE" ? createThreadedTaskRunner(database.url) : createInlineTaskRunner(database.db);
  const shutdownController = new AbortController();
  const loops: Promise<void>[] = [];
  return {
    settings,
    db: database.db,
    jobs,
    journal: new JournalWriter(database.db, getJournalPath(settings)),
    analysis,
    shutdownSignal: shutdownController.signal,
    gauges: { outdatedResultCount: 0 },
    trackLoop: (loop) => void loops.push(loop),
    async close() {
      shutdownController.abort();
      try {
        const timeout = sleep(SHUTDOWN_TIMEOUTS_MS.jobs, null, { ref: false });
        await Promise.all([jobs.close(), Promise.race([Promise.allSettled(loops), timeout])]);
      } finally {
        await analysis.close();
        await database.close();
      }
    },
  };
}
