// Handing work in: closing a session, and revising one that is closed.
import type { Actor } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkLimit } from "../../common/validation.js";
import { type Database, runTransaction } from "../../store/database/handle.js";
import { lockUsersShared } from "../../store/locks.js";
import type { SessionRecord } from "../../store/records.js";
import { countFinalTextBytes, insertFinalText, loadFinalTexts } from "../../store/repositories/final-texts.js";
import { type ClosingDetails, findAndLockSession, markSessionClosed } from "../../store/repositories/sessions.js";
import { startNextVersion } from "../../store/repositories/versions.js";
import type { App } from "../app.js";
import { checkNotDraft } from "../coursework/draft-sessions.js";
import { findSessionOfUser, getSession } from "../queries/lookup.js";
import { ingestBatch } from "./ingest-batch.js";

/** The stream of the empty batch with which a hand-in creates a missing session. */
const HAND_IN_STREAM_ID = "hand-in";

export interface HandInOptions extends ClosingDetails {
  /** The text that the user was given to start from. It needs a final text. */
  templateText?: string | null;
  /** If given, a missing session is created for this user, in `courseId`. */
  userId?: string | null;
  courseId?: string | null;
}

/** Closes the session and enqueues its analysis. Idempotent. Any call may give `finalText`, but none may change it. */
export async function closeSession(
  app: App,
  actor: Actor,
  sessionId: string,
  finalText: string | null = null,
  options: HandInOptions = {},
): Promise<SessionRecord> {
  checkTexts(finalText, options);
  const session = await findOrCreateSession(app, actor, sessionId, options);
  return runTransaction(app.db, async (transaction) => {
    // Saving `finalText` updates the session twice, which locks its user. That lock must precede the session's.
    if (finalText !== null) await lockUsersShared(transaction, [session.userId]);
    return closeCurrentVersion(app, transaction, session, finalText, options);
  });
}

/**
 * Hands in `finalText` as the session's next version, which keeps the template unless `options` has one. If the session
 * is open, or `finalText` is its current text, this is `closeSession`.
 */
export async function reviseSession(
  app: App,
  actor: Actor,
  sessionId: string,
  finalText: string,
  options: HandInOptions = {},
): Promise<SessionRecord> {
  checkTexts(finalText, options);
  const { institutionId, userId } = await findOrCreateSession(app, actor, sessionId, options);
  return runTransaction(app.db, async (transaction) => {
    await lockUsersShared(transaction, [userId]);
    const session = await findAndLockSession(transaction, institutionId, sessionId);
    if (session?.userId !== userId) throw createNotFoundError("session", sessionId);
    const [current] = await loadFinalTexts(transaction, [session]);
    if (session.closedAt !== null && !isSameText(current?.finalText, finalText)) {
      checkRevisable(session);
      await startNextVersion(transaction, session.id);
    }
    const templateText = options.templateText ?? current?.templateText;
    const revised = await closeCurrentVersion(app, transaction, session, finalText, { ...options, templateText });
    const byteCount = await countFinalTextBytes(transaction, session.id);
    checkLimit("The text of the session's versions", byteCount, LIMITS.bytesPerSession, "bytes");
    return revised;
  });
}

/** Closes `session` if it is open, and returns its current state. Throws if it is a draft's, or has been erased. */
export async function ensureSessionClosed(
  db: Database,
  session: SessionRecord,
  details: ClosingDetails = {},
): Promise<SessionRecord> {
  await checkNotDraft(db, session);
  const closed = await markSessionClosed(db, session.id, details);
  if (!closed) throw createNotFoundError("session", session.externalId);
  return closed;
}

function checkTexts(finalText: string | null, { templateText = null }: HandInOptions): void {
  checkLimit("finalText", finalText?.length ?? 0, LIMITS.textLength, "characters");
  checkLimit("templateText", templateText?.length ?? 0, LIMITS.textLength, "characters");
  if (templateText !== null && finalText === null) {
    throw new ApiError("BAD_USER_INPUT", "templateText needs a finalText in the same call.");
  }
}

/** Texts are stored as UTF-8, which replaces a lone surrogate. */
function isSameText(storedText: string | null | undefined, text: string): boolean {
  return storedText === Buffer.from(text).toString();
}

/** Depends on the policy and not on `textDeletedAt`, so that the answer doesn't depend on how soon the analysis ran. */
function checkRevisable({ phraseId, storagePolicy, versionNumber }: SessionRecord): void {
  if (phraseId !== null) throw new ApiError("CONFLICT", "An attempt at a phrase can't be revised.");
  if (storagePolicy !== "EVENTS") {
    throw new ApiError(
      "CONFLICT",
      `A session with the storagePolicy ${storagePolicy} can't be revised once it is closed. Record the revision in a new session, and give the earlier text as its templateText.`,
    );
  }
  checkLimit("With this revision, the session", versionNumber + 1, LIMITS.versionsPerSession, "versions");
}

/** A session is created by an empty batch, so that the checks of confinement and consent are those of ingest. */
async function findOrCreateSession(
  app: App,
  actor: Actor,
  sessionId: string,
  { userId = null, courseId }: HandInOptions,
): Promise<SessionRecord> {
  if (userId === null) return getSession(app, actor, sessionId);
  const existing = await findSessionOfUser(app, actor, sessionId, userId);
  if (existing) return existing;
  const address = { sessionId, userId, courseId, streamId: HAND_IN_STREAM_ID, batch: 0 };
  await ingestBatch(app, actor, { ...address, events: [], edits: [], focusLosses: [] });
  return getSession(app, actor, sessionId);
}

async function closeCurrentVersion(
  app: App,
  transaction: Database,
  session: SessionRecord,
  finalText: string | null,
  { templateText = null, ...details }: HandInOptions,
): Promise<SessionRecord> {
  const closed = await ensureSessionClosed(transaction, session, details);
  await app.jobs.enqueueJobs(transaction, "analyze", [{ userId: session.userId }]);
  if (finalText === null || closed.textDeletedAt || closed.storagePolicy === "SECRET") return closed;

  const [stored] = await loadFinalTexts(transaction, [closed]);
  if (!stored) return insertFinalText(transaction, closed, { finalText, templateText });
  if (!isSameText(stored.finalText, finalText)) {
    throw new ApiError(
      "CONFLICT",
      "The session was closed with another final text. Use reviseSession for revised work.",
    );
  }
  if (templateText !== null && !isSameText(stored.templateText, templateText)) {
    throw new ApiError("CONFLICT", "This final text was handed in with another templateText, or with none.");
  }
  return closed;
}
