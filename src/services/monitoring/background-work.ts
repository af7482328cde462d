// What an operator sees of the work that no request waits for.
import type { Actor } from "../../common/actor.js";
import { LIMITS } from "../../common/limits.js";
import { checkCount } from "../../common/validation.js";
import type { FailedJob } from "../../store/job-queue.js";
import { scanResultStatuses } from "../../store/repositories/result-status.js";
import {
  countFailedSessions,
  listSessionFailures,
  type SessionFailure,
} from "../../store/repositories/session-failures.js";
import type { App } from "../app.js";
import { DEFAULT_INSTITUTION_NAME } from "../institutions/provisioning.js";
import { getInstitution } from "../institutions/settings.js";
import { getAnalysisState } from "../recognition/results.js";

export type { SessionTask } from "../../store/repositories/session-failures.js";

export const DEFAULT_FAILURE_COUNT = 100;

export async function countPendingSessions({ db }: App, { institutionId }: Actor): Promise<number> {
  let pendingCount = 0;
  for await (const statuses of scanResultStatuses(db, { institutionId })) {
    pendingCount += statuses.filter((status) => getAnalysisState(status) === "PENDING").length;
  }
  return pendingCount;
}

export async function listFailedSessions({ db }: App, actor: Actor, first: number): Promise<SessionFailure[]> {
  checkCount("first", first, LIMITS.pageSize);
  return listSessionFailures(db, actor.institutionId, first);
}

export async function listFailedJobs(app: App, actor: Actor, first: number): Promise<FailedJob[]> {
  checkCount("first", first, LIMITS.pageSize);
  const includesShared = (await getInstitution(app, actor)).name === DEFAULT_INSTITUTION_NAME;
  return app.jobs.listFailedJobs(app.db, { institutionId: actor.institutionId, includesShared, limit: first });
}

/** The number of sessions with a failure, in all institutions, by its cause. */
export async function countSessionFailures({ db }: App): Promise<Record<"damaged" | "error", number>> {
  const { totalCount, damagedCount } = await countFailedSessions(db);
  return { damaged: damagedCount, error: totalCount - damagedCount };
}
