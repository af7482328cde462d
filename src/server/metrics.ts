// No label value may be an ID or any other string that a caller chose.
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";

export const metricsRegistry = new Registry();
const registers = [metricsRegistry];
collectDefaultMetrics({ register: metricsRegistry });

export const requestDurationHistogram = new Histogram({
  name: "keywitness_request_seconds",
  help: "Duration of a GraphQL request, by its first root field.",
  labelNames: ["field"],
  buckets: [0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
  registers,
});

export const errorCounter = new Counter({
  name: "keywitness_errors_total",
  help: "Errors returned to callers.",
  labelNames: ["code"],
  registers,
});

export const inFlightRequestsGauge = new Gauge({
  name: "keywitness_requests_under_way",
  help: "GraphQL requests in flight.",
  registers,
});

export const waitingJobsGauge = new Gauge({
  name: "keywitness_jobs_waiting",
  help: "Queued jobs, across all servers.",
  labelNames: ["queue"],
  registers,
});

export const failedJobsGauge = new Gauge({
  name: "keywitness_jobs_failed",
  help: "Jobs whose last attempt failed within a week, across all servers.",
  labelNames: ["queue"],
  registers,
});

export const failedSessionsGauge = new Gauge({
  name: "keywitness_sessions_failed",
  help: "Sessions that are damaged, or whose analysis or trust fails.",
  labelNames: ["cause"],
  registers,
});

export const outdatedResultsGauge = new Gauge({
  name: "keywitness_results_outdated",
  help: "Sessions whose stored results are waiting for recomputation, as far as this server has found.",
  registers,
});

export const bulkTasksGauge = new Gauge({
  name: "keywitness_bulk_tasks_running",
  help: "Large analyses that are running. At 2, further ones wait.",
  registers,
});
