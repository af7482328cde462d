import type { App } from "./app.js";
import { runMaintenance } from "./maintenance.js";
import { runTrustMonitor } from "./monitoring/trust.js";
import { runRetentionLoop } from "./privacy/retention.js";
import { runVacuumLoop } from "./privacy/vacuum.js";
import { ResultSweep } from "./recognition/result-sweep.js";
import { analyzeLargeSessions } from "./recognition/results.js";
import { deliverWebhookEvent } from "./webhooks/delivery.js";

const ANALYSIS_BATCH_SIZE = 20;
/** One analysis computes while the other waits for the database. More would delay the verifications of API callers. */
const ANALYSIS_CONCURRENCY = 2;
/** Each delivery has its own partition, so this is also the concurrency. */
const DELIVERY_BATCH_SIZE = 20;
const HOURLY_CRON = "0 * * * *";

/** Starts this process's job workers and polling loops, which run until the app closes. */
export async function startBackgroundJobs(app: App): Promise<void> {
  const sweep = new ResultSweep(app);
  app.trackLoop(sweep.run());
  app.trackLoop(runTrustMonitor(app, app.shutdownSignal));
  app.trackLoop(runRetentionLoop(app));
  app.trackLoop(runVacuumLoop(app));
  app.trackLoop(app.journal.pollEntries(app.shutdownSignal));
  await app.jobs.startWorker(
    "analyze",
    ANALYSIS_BATCH_SIZE,
    ({ userId }) => sweep.runAnalysisJob(userId),
    ({ userId }) => userId % ANALYSIS_CONCURRENCY,
  );
  await app.jobs.startWorker("analyze-large", 1, ({ userId }) => analyzeLargeSessions(app, userId));
  await app.jobs.startWorker(
    "webhook",
    DELIVERY_BATCH_SIZE,
    (delivery) => deliverWebhookEvent(app, delivery),
    ({ messageId }) => messageId,
  );
  await app.jobs.scheduleJob("upkeep", HOURLY_CRON);
  await app.jobs.enqueueJobs(app.db, "upkeep", [{}]);
  await app.jobs.startWorker("upkeep", 1, () => runMaintenance(app));
}
