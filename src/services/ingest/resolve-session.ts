import { type Actor, isCourseLevel } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import type { Database } from "../../store/database/handle.js";
import type { Device, SessionRecord } from "../../store/records.js";
import type { BatchAddress } from "../../store/repositories/batches.js";
import { addCourseMember, findOrCreateCourse } from "../../store/repositories/courses.js";
import { createSessionWithStream, findAndLockSession, setSessionCourse } from "../../store/repositories/sessions.js";
import { findOrCreateUser } from "../../store/repositories/users.js";
import { checkPhraseAttempt } from "./phrase-attempts.js";

interface SessionOptions {
  device?: Device;
  /** True if the batch is an attempt at the user's secret phrase. */
  isSecret: boolean;
}

/**
 * Finds or creates the user, course and session at `address`, and locks the session. Throws CONFLICT if `address`
 * doesn't match an existing session; the rollback then removes whatever was created.
 */
export async function resolveSession(
  transaction: Database,
  actor: Actor,
  address: BatchAddress,
  options: SessionOptions,
): Promise<SessionRecord> {
  const { institutionId } = address;
  const userId = await findOrCreateUser(transaction, { institutionId, externalId: address.userId });
  const courseId =
    address.courseId === null
      ? null
      : await findOrCreateCourse(transaction, { institutionId, externalId: address.courseId });
  const session = await findOrCreateSession(transaction, actor, address, options);

  // This check is first, since each later error would reveal a property of a session that the actor may not see.
  const isInOtherCourse = actor.onlyCourse !== null && session.courseId !== courseId;
  if (isInOtherCourse) throw createConflictError(address, "has an ID that is in use outside this key's course.");
  if (session.userId !== userId) throw createConflictError(address, "belongs to another user, and that can't change.");
  if (session.textDeletedAt) {
    throw createConflictError(address, "was analyzed and its text deleted. It accepts no more batches.");
  }
  if (address.phraseId !== null && address.phraseId !== session.phraseId) {
    throw createConflictError(address, "was not created with that phraseId.");
  }
  if (session.batchCount === 0) await checkPhraseAttempt(transaction, actor, session);
  if (courseId === null || session.courseId === courseId) return session;

  // A later batch may set a missing course.
  if (session.courseId !== null) {
    throw createConflictError(address, "was not created with that courseId, and that can't change.");
  }
  const updated = await setSessionCourse(transaction, session.id, courseId);
  await addCourseMember(transaction, courseId, userId);
  return updated;
}

async function findOrCreateSession(
  transaction: Database,
  actor: Actor,
  address: BatchAddress,
  { device, isSecret }: SessionOptions,
): Promise<SessionRecord> {
  const { institutionId, sessionId, phraseId } = address;
  const existing = await findAndLockSession(transaction, institutionId, sessionId);
  if (existing) return existing;

  // The institution's policy applies only to free text, since the text of a shared phrase is public.
  const storagePolicy = phraseId === null ? undefined : isSecret ? "SECRET" : "EVENTS";
  await createSessionWithStream(transaction, address, {
    device,
    storagePolicy,
    mayAddKnownUser: !isCourseLevel(actor),
  });
  // If a concurrent batch created the session first, this finds that one.
  const created = await findAndLockSession(transaction, institutionId, sessionId);
  if (created) return created;
  throw new ApiError(
    "TRY_LATER",
    `Session ${JSON.stringify(sessionId)} could not be created during an erasure. Send the batch again.`,
  );
}

function createConflictError({ sessionId }: BatchAddress, cause: string): ApiError {
  return new ApiError("CONFLICT", `Session ${JSON.stringify(sessionId)} ${cause}`);
}
