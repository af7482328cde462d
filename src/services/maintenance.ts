import { deleteExpiredLaunchSessions } from "../store/repositories/launch-sessions.js";
import { listUsersNeedingAnalysis } from "../store/repositories/result-status.js";
import {
  deleteChallengesExpiredBefore,
  deleteTokensExpiredBefore,
  listRetentionPolicies,
} from "../store/repositories/retention.js";
import type { App } from "./app.js";
import { logLoopError } from "./monitoring/session-failures.js";
import { enforceRetention, getDateDaysAgo } from "./privacy/retention.js";

/** How long tokens and challenges are kept after they expire, so that using one reports the expiry as the cause. */
const EXPIRY_GRACE_DAYS = 1;

/** Runs at startup, every hour, and when a retention period changes. If a step fails, the rest run before it throws. */
export async function runMaintenance(app: App): Promise<void> {
  const steps: (() => Promise<unknown>)[] = [
    ...(await listRetentionPolicies(app.db)).map((policy) => () => enforceRetention(app, policy)),
    () => deleteTokensExpiredBefore(app.db, getDateDaysAgo(EXPIRY_GRACE_DAYS)),
    () => deleteChallengesExpiredBefore(app.db, getDateDaysAgo(EXPIRY_GRACE_DAYS)),
    () => deleteExpiredLaunchSessions(app.db),
    // Replaces lost analysis jobs: backups don't include jobs, and a job can exhaust its retries.
    async () => app.jobs.enqueueJobs(app.db, "analyze", await listUsersNeedingAnalysis(app.db)),
  ];
  const errors: unknown[] = [];
  for (const runStep of steps) await runStep().catch((error: unknown) => errors.push(error));
  errors.slice(1).forEach(logLoopError);
  if (errors.length > 0) throw errors[0];
}
