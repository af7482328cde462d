import { sleepUnlessAborted } from "../../common/abortable-sleep.js";
import { type Actor, UNCONFINED } from "../../common/actor.js";
import { listRetentionPolicies, type RetentionPolicy } from "../../store/repositories/retention.js";
import type { App } from "../app.js";
import { logLoopError } from "../monitoring/session-failures.js";
import { eraseMatchingSessions } from "./erasure.js";

const DAY_MS = 86_400_000;
/** With the delay of the scrub, an expired session is gone within a minute. */
const POLL_INTERVAL_MS = 20_000;

export function getDateDaysAgo(dayCount: number): Date {
  return new Date(Date.now() - dayCount * DAY_MS);
}

/** A session's age is measured from its first batch, so a session that is never closed also expires. */
export async function enforceRetention(app: App, policy: RetentionPolicy): Promise<void> {
  const actor: Actor = { id: "retention", name: "retention", institutionId: policy.id, scopes: [], ...UNCONFINED };
  const { retentionDays } = policy;
  const enrolledRetentionDays = policy.enrolledRetentionDays ?? retentionDays;
  if (retentionDays !== null) {
    await eraseMatchingSessions(app, actor, { createdBefore: getDateDaysAgo(retentionDays), isEnrolled: false });
  }
  if (enrolledRetentionDays !== null) {
    await eraseMatchingSessions(app, actor, { createdBefore: getDateDaysAgo(enrolledRetentionDays), isEnrolled: true });
  }
}

/** Erases sessions as they expire, until the app closes. */
export async function runRetentionLoop(app: App): Promise<void> {
  while (await sleepUnlessAborted(POLL_INTERVAL_MS, app.shutdownSignal)) {
    for (const policy of (await listRetentionPolicies(app.db).catch(logLoopError)) ?? []) {
      await enforceRetention(app, policy).catch(logLoopError);
    }
  }
}
