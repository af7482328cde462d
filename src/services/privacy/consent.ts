import { type Actor, isConfinedToGroups, isCourseLevel } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { checkId, checkMultilineText } from "../../common/validation.js";
import { runTransaction } from "../../store/database/handle.js";
import { lockInstitution } from "../../store/locks.js";
import type { NoticeRecord } from "../../store/records.js";
import {
  type ConsentStatus,
  type ConsentSubject,
  insertConsentDecision,
  loadConsent,
} from "../../store/repositories/consents.js";
import { findCurrentNotice, insertNotice } from "../../store/repositories/notices.js";
import type { App } from "../app.js";
import { findUser, getUser } from "../queries/lookup.js";
import { recordAudit } from "./audit-log.js";

export type { ConsentState, ConsentStatus } from "../../store/repositories/consents.js";

export function getCurrentNotice(app: App, institutionId: number): Promise<NoticeRecord | null> {
  return findCurrentNotice(app.db, institutionId);
}

/** Idempotent: publishing the current notice again creates no version, so a retry doesn't invalidate every consent. */
export async function publishNotice(
  app: App,
  { institutionId }: Actor,
  { text, lawfulBasis }: Pick<NoticeRecord, "text" | "lawfulBasis">,
): Promise<NoticeRecord> {
  if (text.trim() === "") throw new ApiError("BAD_USER_INPUT", "The notice is empty.");
  checkMultilineText("The notice", text);
  return runTransaction(app.db, async (transaction) => {
    await lockInstitution(transaction, institutionId);
    const current = await findCurrentNotice(transaction, institutionId);
    if (current?.text === text && current.lawfulBasis === lawfulBasis) return current;
    return insertNotice(transaction, { institutionId, version: (current?.version ?? 0) + 1, text, lawfulBasis });
  });
}

/** Like `getConsentStatus`, for a caller that has already authorized access to the user. */
export function loadConsentStatus(app: App, subject: ConsentSubject): Promise<ConsentStatus> {
  return loadConsent(app.db, subject);
}

/** The status in the actor's course, if it has one. Of a user outside it, a course sees only the decisions it recorded. */
export async function getConsentStatus(app: App, actor: Actor, userId: string): Promise<ConsentStatus> {
  await checkUserAccess(app, actor, userId);
  const subject = { institutionId: actor.institutionId, userId, courseId: actor.onlyCourse };
  const onlyCourseDecisions = isCourseLevel(actor) && (await findUser(app, actor, userId)) === null;
  return loadConsent(app.db, subject, { onlyCourseDecisions });
}

/**
 * To give consent, `noticeVersion` must be the current version, so that consent never applies to an unread notice. A
 * decision that a course-level actor records applies only in its course.
 */
export async function recordConsent(
  app: App,
  actor: Actor,
  { userId, given, noticeVersion }: { userId: string; given: boolean; noticeVersion?: number | null },
): Promise<ConsentStatus> {
  await checkUserAccess(app, actor, userId);
  const { institutionId } = actor;
  const courseId = isCourseLevel(actor) ? actor.onlyCourse : null;
  const currentVersion = (await findCurrentNotice(app.db, institutionId))?.version ?? 0;
  if (given && (noticeVersion ?? 0) !== currentVersion) {
    throw new ApiError(
      "CONFLICT",
      `The notice is now at version ${currentVersion}. Show that version, and pass it as noticeVersion.`,
    );
  }
  await runTransaction(app.db, async (transaction) => {
    await insertConsentDecision(transaction, { institutionId, userId, courseId, given, noticeVersion: currentVersion });
    const detail = `notice version ${currentVersion}`;
    await recordAudit(transaction, actor, given ? "CONSENTED" : "WITHDREW", { userId, courseId, detail });
  });
  if (!given) await app.journal.flush();
  return loadConsent(app.db, { institutionId, userId, courseId });
}

/**
 * Consent precedes the first batch, so the user need not exist. An actor that is confined to a session, to groups or to
 * another user must be able to see the user.
 */
async function checkUserAccess(app: App, actor: Actor, userId: string): Promise<void> {
  checkId("userId", userId);
  const seesPartOfCourse = (actor.onlyUser ?? actor.onlySession) !== null || isConfinedToGroups(actor);
  if (seesPartOfCourse && actor.onlyUser !== userId) await getUser(app, actor, userId);
}
