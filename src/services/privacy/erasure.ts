// Erasure also removes everything derived from the typing: dependent rows, jobs and cached models. The results
// that it had a part in become outdated, and `ResultSweep` recomputes them.
import type { Actor } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { checkId } from "../../common/validation.js";
import { type Database, runTransaction } from "../../store/database/handle.js";
import type { JournalEntryKind } from "../../store/journal/journal-file.js";
import { lockCourseForErasure, lockUserForErasure } from "../../store/locks.js";
import { findAssignment, markAssignmentDeleted } from "../../store/repositories/assignments.js";
import {
  countCourseSessions,
  deleteCourse,
  deleteMonitoringState,
  deleteSessions,
  deleteUnusedMemberships,
  deleteUser,
  type ErasureFilter,
  listErasableSessions,
  listUserIdsWithErasableSessions,
} from "../../store/repositories/erasure.js";
import { appendJournalEntries } from "../../store/repositories/journal-entries.js";
import { replaceProfile } from "../../store/repositories/profiles.js";
import { getPseudonym, hasUserRecords, pseudonymizeAuditTrail } from "../../store/repositories/pseudonyms.js";
import { requestScrub } from "../../store/repositories/scrub-requests.js";
import type { App } from "../app.js";
import { findUser, getCourse, getSession } from "../queries/lookup.js";
import { recordAudit, recordSessionAudit } from "./audit-log.js";
import { eraseCoursework } from "./coursework-data.js";

export interface ErasureSummary {
  sessionsErased: number;
}

export async function eraseSession(app: App, actor: Actor, sessionId: string): Promise<ErasureSummary> {
  const session = await getSession(app, actor, sessionId);
  return eraseMatchingSessions(app, actor, { sessionId: session.id });
}

/** Uses one transaction per user, which keeps transactions short and updates each profile atomically. */
export async function eraseMatchingSessions(app: App, actor: Actor, filter: ErasureFilter): Promise<ErasureSummary> {
  let sessionsErased = 0;
  for (const userId of await listUserIdsWithErasableSessions(app.db, actor.institutionId, filter)) {
    sessionsErased += await runTransaction(app.db, async (transaction) => {
      await lockUserForErasure(transaction, userId);
      return eraseUserSessions(app, transaction, actor, userId, filter);
    });
    app.analysis.evictUsers([userId]);
  }
  await app.journal.flush();
  return { sessionsErased };
}

/** Erases the course and its sessions. Its members, and their sessions in other courses, are kept. */
export async function eraseCourse(app: App, actor: Actor, courseId: string): Promise<ErasureSummary> {
  const course = await getCourse(app, actor, courseId);
  let sessionsErased = 0;
  // Repeats until the course is empty. The cascade would delete a session created in the meantime without updating its
  // user's profile.
  for (let isDeleted = false; !isDeleted;) {
    sessionsErased += (await eraseMatchingSessions(app, actor, { courseId: course.id })).sessionsErased;
    isDeleted = await runTransaction(app.db, async (transaction) => {
      await lockCourseForErasure(transaction, course.id);
      if ((await countCourseSessions(transaction, course.id)) > 0) return false;
      await deleteCourse(transaction, course);
      await recordAudit(transaction, actor, "ERASED", { courseId });
      await recordErasure(transaction, actor, "COURSE_ERASED", [courseId]);
      return true;
    });
  }
  await app.journal.flush();
  return { sessionsErased };
}

/** Keeps the user's coursework. Their audit entries and any withdrawal of consent are kept under a pseudonym. */
export async function eraseUser(app: App, actor: Actor, userId: string): Promise<ErasureSummary> {
  const summary = await eraseUserIfKnown(app, actor, userId);
  if (!summary) throw createNotFoundError("user", userId);
  return summary;
}

/** Returns null if nothing is stored under `userId`. A person who only consented, or only reviewed, has no user row. */
export async function eraseUserIfKnown(app: App, actor: Actor, userId: string): Promise<ErasureSummary | null> {
  const { institutionId } = actor;
  const user = await findUser(app, actor, userId);
  const summary = await runTransaction(app.db, async (transaction) => {
    let sessionsErased = 0;
    if (user) {
      await lockUserForErasure(transaction, user.id);
      sessionsErased = await eraseUserSessions(app, transaction, actor, user.id, {});
      await app.jobs.deleteJobs(transaction, "userId", [user.id]);
    }
    const hasRecords = await hasUserRecords(transaction, institutionId, userId);
    await deleteUser(transaction, institutionId, userId);
    const auditChangeCount = await pseudonymizeAuditTrail(transaction, institutionId, userId);
    if (!hasRecords && auditChangeCount === 0) return null;
    await recordAudit(transaction, actor, "ERASED", { userId: await getPseudonym(transaction, institutionId, userId) });
    await recordErasure(transaction, actor, "USER_ERASED", [userId]);
    return { sessionsErased };
  });
  // On PostgreSQL, a concurrent request may have inserted an entry that the transaction couldn't see.
  if (summary) await pseudonymizeIfErased(app.db, institutionId, userId);
  if (user) app.analysis.evictUsers([user.id]);
  await app.journal.flush();
  return summary;
}

/**
 * Erases the coursework of a user or a course, and returns the number of submissions. Coursework is not biometric data,
 * so erasing the typing doesn't erase it.
 */
export async function eraseSubmissions(
  app: App,
  actor: Actor,
  { userId, courseId }: { userId?: string | null; courseId?: string | null },
): Promise<number> {
  const subject = userId && !courseId ? { userId } : courseId && !userId ? { courseId } : null;
  if (!subject) throw new ApiError("BAD_USER_INPUT", "Give either userId or courseId.");
  checkId(typeof userId === "string" ? "userId" : "courseId", userId ?? courseId);
  const { institutionId } = actor;
  const submissionCount = await runTransaction(app.db, async (transaction) => {
    await recordAudit(transaction, actor, "ERASED", { ...subject, detail: "coursework" });
    if (subject.userId === undefined) {
      await recordErasure(transaction, actor, "COURSE_COURSEWORK_ERASED", [subject.courseId]);
    } else {
      await recordErasure(transaction, actor, "USER_COURSEWORK_ERASED", [subject.userId]);
      // After `eraseUser`, the audit entries about the coursework are all that is left of the user.
      await pseudonymizeIfErased(transaction, institutionId, subject.userId);
    }
    return eraseCoursework(transaction, institutionId, subject);
  });
  await app.journal.flush();
  return submissionCount;
}

/** Erases an assignment's coursework, and its sessions except the enrolled ones, on which other results depend. */
export async function eraseAssignment(app: App, actor: Actor, id: string): Promise<ErasureSummary> {
  const assignment = await findAssignment(app.db, actor.institutionId, id);
  if (!assignment) throw createNotFoundError("assignment", id);
  const externalIds = await runTransaction(app.db, async (transaction) => {
    await recordAudit(transaction, actor, "ERASED", { courseId: assignment.courseId, detail: `assignment ${id}` });
    await recordErasure(transaction, actor, "ASSIGNMENT_ERASED", [id]);
    return markAssignmentDeleted(transaction, assignment);
  });
  return eraseMatchingSessions(app, actor, { externalIds, isEnrolled: false });
}

async function pseudonymizeIfErased(db: Database, institutionId: number, userId: string): Promise<void> {
  if (await hasUserRecords(db, institutionId, userId)) return;
  await pseudonymizeAuditTrail(db, institutionId, userId);
}

/** Has the erasure repeated after a restore, and its rows removed from the database's files. */
async function recordErasure(
  transaction: Database,
  { institutionId }: Actor,
  kind: JournalEntryKind,
  externalIds: readonly string[],
): Promise<void> {
  await appendJournalEntries(transaction, kind, institutionId, externalIds);
  await requestScrub(transaction);
}

/** Returns the number of sessions erased. `transaction` must hold `lockUserForErasure`. */
async function eraseUserSessions(
  app: App,
  transaction: Database,
  actor: Actor,
  userId: number,
  filter: ErasureFilter,
): Promise<number> {
  const sessions = await listErasableSessions(transaction, userId, filter);
  const sessionIds = sessions.map(({ id }) => id);
  await recordSessionAudit(transaction, actor, "ERASED", sessions);
  await recordErasure(
    transaction,
    actor,
    "SESSION_ERASED",
    sessions.map(({ externalId }) => externalId),
  );
  await deleteSessions(transaction, actor.institutionId, sessions);
  await app.jobs.deleteJobs(transaction, "sessionId", sessionIds);
  await deleteUnusedMemberships(transaction, userId);
  const isProfileChanged = sessions.some(({ isEnrolled }) => isEnrolled);
  if (isProfileChanged) {
    await replaceProfile(transaction, userId);
    await deleteMonitoringState(transaction, userId);
  }
  await app.jobs.enqueueJobs(transaction, "analyze", [{ userId }]);
  return sessions.length;
}
