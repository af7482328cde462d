import { group } from "d3-array";
import { findInconsistentSessions } from "../../engine/enrollment/inconsistent-sessions.js";
import { assessEnrollmentProgress, type EnrollmentProgress } from "../../engine/quality/enrollment-fitness.js";
import { COHORT_SIZE, RECOMMENDED_ENROLLED_KEYSTROKE_COUNT } from "../../engine/scoring/parameters.js";
import type { SessionRecord, UserRecord } from "../../store/records.js";
import { listCohortProfiles, type ProfileRef } from "../../store/repositories/profiles.js";
import { listEnrollmentTimes } from "../../store/repositories/sessions.js";
import { filterFittedProfiles, type FittedProfile } from "../caches/profile-cache.js";
import { loadEnrolledTyping } from "../enrolled-typing.js";
import type { TaskContext } from "../task-context.js";

/** Each session is scored against a profile fitted on the others, so the cost is quadratic in this count. */
const MAX_COMPARED_SESSION_COUNT = 12;

/** Sessions that begin at least this far apart count as different days, which needs no time zone. */
const MIN_DAY_SEPARATION_MS = 12 * 3_600_000;

export interface EnrollmentState {
  enough: boolean;
  keystrokeCount: number;
  keystrokesNeeded: number;
  sessionIds: readonly number[];
  sessionCount: number;
  unsupervised: boolean;
  unsupervisedSessionCount: number;
  dayCount: number;
}

interface EnrollmentTime {
  createdAt: Date;
  supervised: boolean;
}

/** `sessions` must be oldest first. */
function countDays(sessions: readonly EnrollmentTime[]): number {
  let dayCount = 0;
  let dayStartMs = -Infinity;
  for (const { createdAt } of sessions) {
    if (createdAt.getTime() - dayStartMs < MIN_DAY_SEPARATION_MS) continue;
    dayCount++;
    dayStartMs = createdAt.getTime();
  }
  return dayCount;
}

export function createEnrollmentState(
  profile?: FittedProfile,
  sessions: readonly EnrollmentTime[] = [],
): EnrollmentState {
  const { model = null, sessionIds = [], unsupervised = false } = profile ?? {};
  const keystrokeCount = model?.keystrokeCount ?? 0;
  const keystrokesNeeded = Math.max(0, RECOMMENDED_ENROLLED_KEYSTROKE_COUNT - keystrokeCount);
  return {
    enough: keystrokesNeeded === 0,
    keystrokeCount,
    keystrokesNeeded,
    sessionIds,
    sessionCount: sessionIds.length,
    unsupervised,
    unsupervisedSessionCount: sessions.filter(({ supervised }) => !supervised).length,
    dayCount: countDays(sessions),
  };
}

/** As a side effect, fits and stores each profile that has no stored model. */
export async function loadEnrollmentStates(
  context: TaskContext,
  profiles: readonly ProfileRef[],
): Promise<EnrollmentState[]> {
  const fitted = await context.profiles.getProfiles(profiles);
  const sessions = await listEnrollmentTimes(
    context.db,
    fitted.flatMap(({ sessionIds }) => sessionIds),
  );
  const sessionsByUserId = group(sessions, ({ userId }) => userId);
  return fitted.map((profile) => createEnrollmentState(profile, sessionsByUserId.get(profile.userId)));
}

export async function measureEnrollmentProgress(
  context: TaskContext,
  session: SessionRecord,
): Promise<EnrollmentProgress> {
  return assessEnrollmentProgress((await context.loadRecording(session)).typing);
}

/** The row IDs of the user's newest enrolled sessions whose timings are inconsistent with the others. */
export async function findDisagreeingSessions(
  context: TaskContext,
  { id, institutionId }: UserRecord,
): Promise<number[]> {
  const sessions = (await loadEnrolledTyping(context.db, id)).slice(0, MAX_COMPARED_SESSION_COUNT);
  if (sessions.length < 2) return [];
  const cohortSize = { minCount: COHORT_SIZE, maxCount: COHORT_SIZE };
  const cohort = await listCohortProfiles(context.db, { institutionId, courseId: null }, id, cohortSize);
  const { models } = filterFittedProfiles(await context.profiles.getProfiles(cohort));
  return findInconsistentSessions(
    sessions.map(({ typing }) => typing),
    models,
  ).map((index) => sessions[index].id);
}
