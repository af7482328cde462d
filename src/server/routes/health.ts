import { Router } from "express";
import { requireScope } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import type { App } from "../../services/app.js";
import { checkReadiness } from "../../services/health.js";
import { DEFAULT_INSTITUTION_NAME } from "../../services/institutions/provisioning.js";
import { getInstitution } from "../../services/institutions/settings.js";
import { countSessionFailures } from "../../services/monitoring/background-work.js";
import {
  bulkTasksGauge,
  failedJobsGauge,
  failedSessionsGauge,
  metricsRegistry,
  outdatedResultsGauge,
  waitingJobsGauge,
} from "../metrics.js";
import { authenticateRequest } from "../middleware/authentication.js";

async function updateBackgroundGauges(app: App): Promise<void> {
  for (const [queue, count] of await app.jobs.countWaitingJobs()) waitingJobsGauge.set({ queue }, count);
  for (const [queue, count] of await app.jobs.countFailedJobs(app.db)) failedJobsGauge.set({ queue }, count);
  for (const [cause, count] of Object.entries(await countSessionFailures(app)))
    failedSessionsGauge.set({ cause }, count);
  bulkTasksGauge.set(app.analysis.countRunningBulkTasks());
  outdatedResultsGauge.set(app.gauges.outdatedResultCount);
}

export function createHealthRouter(app: App): Router {
  return Router()
    .get("/livez", (_request, response) => void response.type("text").send("alive\n"))
    .get("/readyz", async (_request, response) => {
      await checkReadiness(app);
      response.type("text").send("ready\n");
    })
    .get("/metrics", async (request, response) => {
      const caller = await authenticateRequest(app, request);
      requireScope(caller, ["ADMIN"], "Reading metrics");
      if ((await getInstitution(app, caller)).name !== DEFAULT_INSTITUTION_NAME) {
        throw new ApiError("FORBIDDEN", "Metrics cover all institutions and require a key of the default institution.");
      }
      await updateBackgroundGauges(app);
      response.type(metricsRegistry.contentType).send(await metricsRegistry.metrics());
    });
}
