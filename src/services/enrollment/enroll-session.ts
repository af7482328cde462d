import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import type { SessionRecord } from "../../store/records.js";
import {
  type Attestation,
  deleteEnrollment,
  insertEnrollment,
  markEnrollmentSupervised,
} from "../../store/repositories/enrollments.js";
import { deletePhraseSample, insertPhraseSample } from "../../store/repositories/phrases.js";
import { findProfile } from "../../store/repositories/profiles.js";
import { markEnrollmentDecided, markSessionUnenrolled } from "../../store/repositories/sessions.js";
import { insertTrieRows } from "../../store/repositories/trie-rows.js";
import type { App } from "../app.js";
import { ensureSessionClosed } from "../ingest/close-session.js";
import { recordSessionAudit } from "../privacy/audit-log.js";
import { getSession } from "../queries/lookup.js";
import { changeEnrollment, extractTrieWords, fitUserProfile } from "./profile-updates.js";

/**
 * Closes the session, adds its batches to its user's profile, and fits the profile. Enrolling it again adds nothing,
 * even after a late batch: a retry must not attest to typing that its sender didn't know about.
 */
export async function enrollSession(
  app: App,
  actor: Actor,
  sessionId: string,
  supervised = true,
): Promise<SessionRecord> {
  const session = await enrollSessionWithoutFitting(app, actor, sessionId, supervised);
  await fitUserProfile(app, session.userId);
  return session;
}

/** For enrolling several sessions of one user, followed by one call to `fitUserProfile`. */
export async function enrollSessionWithoutFitting(
  app: App,
  actor: Actor,
  sessionId: string,
  supervised = true,
): Promise<SessionRecord> {
  const found = await getSession(app, actor, sessionId);
  if (found.isGuest && actor.onlyCourse !== null) {
    throw new ApiError(
      "FORBIDDEN",
      `The user of session ${JSON.stringify(sessionId)} is not a member of this course. Add them with syncRoster first.`,
    );
  }
  const session = await ensureSessionClosed(app.db, found);
  await addSessionToProfile(app, session, { voucherId: actor.id, voucherName: actor.name, supervised });
  return session;
}

/**
 * Enrolls the first `session.batchCount` batches. If the session is already enrolled, a supervised `attestation`
 * replaces an unsupervised one and no batch is added.
 *
 * An automatic enrollment gives the profile that it compared the session with as `automatic`. It does nothing if
 * `isEnrollmentDecided` is set, or if that profile has been replaced, which enqueued another analysis.
 */
export async function addSessionToProfile(
  app: App,
  session: SessionRecord,
  attestation: Attestation,
  automatic?: { profileId: number | null },
): Promise<void> {
  const words = await extractTrieWords(app, session);
  const attempt = session.phraseId === null ? null : await app.analysis.run("loadPhraseAttempt", session);
  await changeEnrollment(app, session, async (transaction) => {
    if (automatic && session.phraseId === null) {
      const profile = await findProfile(transaction, session.userId);
      if ((profile?.id ?? null) !== automatic.profileId) return false;
    }
    const isFirstDecision = await markEnrollmentDecided(transaction, session.id);
    if (automatic && !isFirstDecision) return false;

    const isInserted = await insertEnrollment(transaction, session, attestation);
    if (isInserted) await insertTrieRows(transaction, session.id, words);
    const isChanged =
      isInserted || (attestation.supervised && (await markEnrollmentSupervised(transaction, session.id, attestation)));
    if (!isChanged) return false;

    if (attempt) await insertPhraseSample(transaction, session.id, attempt);
    const attester = { institutionId: session.institutionId, id: attestation.voucherId, name: attestation.voucherName };
    await recordSessionAudit(transaction, attester, "ENROLLED", [session]);
    return true;
  });
}

/** Removes the session from its user's profile, and excludes it from automatic enrollment. Idempotent. */
export async function unenrollSession(app: App, actor: Actor, sessionId: string): Promise<SessionRecord> {
  const session = await getSession(app, actor, sessionId);
  await changeEnrollment(app, session, async (transaction) => {
    await markEnrollmentDecided(transaction, session.id);
    if (!(await deleteEnrollment(transaction, session.id))) return false;
    await markSessionUnenrolled(transaction, session.id);
    // The next enrollment recomputes a shared phrase's sample, with any late batches. A secret's can't be recomputed.
    if (session.storagePolicy !== "SECRET") await deletePhraseSample(transaction, session.id);
    await recordSessionAudit(transaction, actor, "UNENROLLED", [session]);
    return true;
  });
  await fitUserProfile(app, session.userId);
  return session;
}
