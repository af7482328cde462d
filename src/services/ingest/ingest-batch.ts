import { type Actor, isCourseLevel } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkCount, checkId, checkLimit } from "../../common/validation.js";
import type { BatchContent } from "../../engine/keystrokes/types.js";
import { encodeBatch } from "../../store/codecs/batch/batch-codec.js";
import { type Database, runTransaction } from "../../store/database/handle.js";
import type { Device, SessionRecord } from "../../store/records.js";
import { appendBatch, type BatchAddress, findBatch, type EncodedBatch } from "../../store/repositories/batches.js";
import { loadConsent } from "../../store/repositories/consents.js";
import { findCourseById } from "../../store/repositories/courses.js";
import { insertPhraseSample } from "../../store/repositories/phrases.js";
import { createSessionWithStream } from "../../store/repositories/sessions.js";
import { countStreams, findOrCreateStream } from "../../store/repositories/streams.js";
import type { App } from "../app.js";
import { findSession } from "../queries/lookup.js";
import { validateBatchContent, validateDevice } from "./batch-validation.js";
import { resolveSession } from "./resolve-session.js";
import { createSingleBatchError, type RedactedAttempt, redactSecretAttempt } from "./secret-phrases.js";

const DEFAULT_STREAM_ID = "default";

export interface BatchUpload extends BatchContent {
  sessionId: string;
  userId: string;
  courseId?: string | null;
  phraseId?: string | null;
  streamId?: string | null;
  /** The batch's number within its stream. */
  batch: number;
  device?: Device | null;
}

export interface BatchReceipt {
  /** True if the same batch was already stored. */
  duplicate: boolean;
  /** True if the batch arrived after the session was closed. */
  late: boolean;
}

/** A validated and encoded upload. */
interface PreparedUpload {
  address: BatchAddress;
  batch: EncodedBatch;
  device?: Device;
  secretAttempt: RedactedAttempt | null;
}

/** Stores the whole batch durably, or throws and stores nothing. */
export async function ingestBatch(app: App, actor: Actor, upload: BatchUpload): Promise<BatchReceipt> {
  const receipt = await storeUpload(app.db, actor, await prepareUpload(app, actor, upload));
  if (receipt.late) {
    const session = await findSession(app, actor, upload.sessionId);
    await app.jobs.enqueueJobs(app.db, "analyze", session ? [{ userId: session.userId }] : []);
  }
  return receipt;
}

/** Validates the IDs, applies their defaults, and checks them against the actor's confinement. */
export function resolveBatchAddress(actor: Actor, upload: Omit<BatchUpload, keyof BatchContent>): BatchAddress {
  const { sessionId, userId, courseId, phraseId = null, streamId } = upload;
  for (const [name, id] of Object.entries({ sessionId, userId, courseId, phraseId, streamId })) checkId(name, id);
  checkCount("batch", upload.batch, LIMITS.batchesPerSession);
  const address = {
    institutionId: actor.institutionId,
    sessionId,
    userId,
    courseId: courseId ?? actor.onlyCourse,
    phraseId,
    streamId: streamId ?? DEFAULT_STREAM_ID,
    number: upload.batch,
  };
  checkConfinement(actor, address);
  return address;
}

function checkConfinement(actor: Actor, { sessionId, userId, courseId }: BatchAddress): void {
  const idsByKind = {
    session: [actor.onlySession, sessionId],
    user: [actor.onlyUser, userId],
    course: [actor.onlyCourse, courseId],
  };
  for (const [kind, [allowedId, requestedId]] of Object.entries(idsByKind)) {
    if (allowedId !== null && allowedId !== requestedId) {
      throw new ApiError("FORBIDDEN", `This key is confined to another ${kind}.`);
    }
  }
  // Otherwise a student could join any course, including one with automatic enrollment, and be enrolled unverified.
  if (courseId !== actor.onlyCourse && !actor.scopes.includes("INGEST")) {
    throw new ApiError("FORBIDDEN", "A recorder can't choose a course. Give the courseId to createRecorderToken.");
  }
}

async function prepareUpload(app: App, actor: Actor, upload: BatchUpload): Promise<PreparedUpload> {
  const address = resolveBatchAddress(actor, upload);
  validateBatchContent(upload);
  const device = upload.device ? validateDevice(upload.device) : undefined;
  const secretAttempt = await redactSecretAttempt(app, address, upload);
  const batch = {
    eventCount: upload.events.length,
    editCount: upload.edits.length + upload.focusLosses.length,
    content: encodeBatch(secretAttempt?.content ?? upload),
  };
  return { address, batch, device, secretAttempt };
}

/** Tries two fast paths before the general one. */
async function storeUpload(db: Database, actor: Actor, upload: PreparedUpload): Promise<BatchReceipt> {
  const { address, batch, device } = upload;
  // A further batch of an existing stream takes one statement.
  const appended = device ? null : await appendBatch(db, address, batch);
  if (appended) return { duplicate: false, late: appended.isLate };

  return runTransaction(db, async (transaction) => {
    // The first batch of an existing user's free-text session takes two. Without consent `appendBatch` stores nothing,
    // and the general path throws, which rolls back the new session.
    const options = { device, mayAddKnownUser: !isCourseLevel(actor) };
    const isCreated = address.phraseId === null && (await createSessionWithStream(transaction, address, options));
    if (isCreated && (await appendBatch(transaction, address, batch))) return { duplicate: false, late: false };
    return checkAndStoreUpload(transaction, actor, upload);
  });
}

/** The general path. It creates whatever is missing, and checks each condition separately to report which one failed. */
async function checkAndStoreUpload(transaction: Database, actor: Actor, upload: PreparedUpload): Promise<BatchReceipt> {
  const { address, batch, device, secretAttempt } = upload;
  const session = await resolveSession(transaction, actor, address, { device, isSecret: secretAttempt !== null });
  await checkConsent(transaction, address, session);
  const streamId = await findOrCreateStream(transaction, session.id, address.streamId, device);
  const streamCount = await countStreams(transaction, session.id);
  checkLimit("The session", streamCount, LIMITS.streamsPerSession, "streams");
  if (session.storagePolicy === "SECRET" && (!secretAttempt || streamCount > 1)) throw createSingleBatchError();
  if (secretAttempt) await insertPhraseSample(transaction, session.id, secretAttempt);
  const appended = await appendBatch(transaction, address, batch);
  if (appended) return { duplicate: false, late: appended.isLate };
  return acknowledgeDuplicate(transaction, session, streamId, upload);
}

async function checkConsent(db: Database, address: BatchAddress, session: SessionRecord): Promise<void> {
  const { institutionId, userId } = address;
  const course = session.courseId === null ? null : await findCourseById(db, session.courseId);
  const { mayRecord, state } = await loadConsent(db, { institutionId, userId, courseId: course?.externalId ?? null });
  if (mayRecord) return;
  const cause = state === "WITHDRAWN" ? "has withdrawn consent" : "hasn't consented to the current notice";
  throw new ApiError("FORBIDDEN", `Nothing may be recorded: the user ${cause}.`, "NO_CONSENT");
}

/**
 * Handles a batch that passed every check but was not appended, so either its number is in use or the session is full.
 * Returns a receipt if an identical batch is stored, and throws otherwise.
 */
async function acknowledgeDuplicate(
  db: Database,
  session: SessionRecord,
  streamId: number,
  { address, batch }: PreparedUpload,
): Promise<BatchReceipt> {
  const existing = await findBatch(db, streamId, address.number);
  if (!existing) {
    const { eventsPerSession, editsPerSession, batchesPerSession, bytesPerSession } = LIMITS;
    throw new ApiError(
      "LIMIT_EXCEEDED",
      `The session is full: it holds up to ${eventsPerSession} events, ${editsPerSession} edits, ${batchesPerSession} batches and ${bytesPerSession} bytes. Continue with a new sessionId.`,
    );
  }
  if (Buffer.compare(existing.content, batch.content) !== 0) {
    throw new ApiError(
      "CONFLICT",
      `Batch ${address.number} of this stream is already stored with other events. A recorder that restarts needs a new streamId.`,
    );
  }
  return { duplicate: true, late: existing.arrival >= (session.batchesAtClose ?? Infinity) };
}
