import { group, rollup, max } from "d3-array";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import type { Batch, Stream } from "../../engine/keystrokes/types.js";
import { parseDevice } from "../codecs/device.js";
import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import { SESSION_LOCK_CLAUSE } from "../locks.js";
import type { Device, SessionRecord } from "../records.js";
import { scanBatches, type ScannedBatch } from "./batch-scans.js";
import { buildConsentQuery } from "./consents.js";
import { DAMAGED_SESSION_MESSAGE, markSessionsDamaged } from "./session-failures.js";

/** Identifies a batch. All IDs except `institutionId` are external IDs. */
export interface BatchAddress {
  institutionId: number;
  sessionId: string;
  userId: string;
  /** Null matches a session of any course. */
  courseId: string | null;
  /** Null matches a session of any phrase, except a secret one. */
  phraseId: string | null;
  streamId: string;
  number: number;
}

export interface EncodedBatch {
  eventCount: number;
  /** Includes the losses of focus. */
  editCount: number;
  /** The output of `encodeBatch`. */
  content: Uint8Array<ArrayBuffer>;
}

/** The first `batchCount` batches of a session, in order of arrival. */
export interface SessionExtent {
  id: number;
  batchCount: number;
}

export interface StoredStream extends Stream {
  externalId: string;
  device: Device | null;
  /** The batches that can't be decoded, which `batches` omits. Undefined if there are none. */
  damagedBatchNumbers?: number[];
}

export interface ArrivedBatch extends Batch {
  streamId: number;
  arrival: number;
}

export interface BatchArrival {
  /** The external ID of the batch's stream. */
  streamId: string;
  number: number;
  arrival: number;
  receivedAt: Date;
}

/**
 * Stores a batch in one statement. Returns null, and stores nothing, unless the stream exists, `address` matches its
 * session, the user may be recorded, the batch number is unused, and the session stays within its limits.
 *
 * The session lock serializes concurrent batches, closing and enrollment. `Batch.arrival` records the resulting order.
 */
export async function appendBatch(
  db: Database,
  address: BatchAddress,
  batch: EncodedBatch,
): Promise<{ isLate: boolean } | null> {
  const { institutionId, sessionId, userId, courseId, phraseId, streamId, number } = address;
  const rows = await getClient(db).$queryRaw<{ isLate: boolean }[]>`${PREPARED}
    WITH target AS (
      SELECT s.id, s."batchCount", t.id AS "streamId"
      FROM "Session" s JOIN "Stream" t ON t."sessionId" = s.id AND t."externalId" = ${streamId}
      WHERE s."institutionId" = ${institutionId} AND s."externalId" = ${sessionId}
        AND (SELECT "externalId" FROM "User" WHERE id = s."userId") = ${userId}
        AND (${courseId}::text IS NULL OR (SELECT "externalId" FROM "Course" WHERE id = s."courseId") = ${courseId})
        AND (${phraseId}::text IS NULL OR s."phraseId" = ${phraseId})
        AND s."textDeletedAt" IS NULL AND (s."storagePolicy" <> 'SECRET' OR s."batchCount" = 0)
        AND (SELECT "mayRecord" FROM (${buildConsentQuery(institutionId, userId)}) consent_status)
        AND s."eventCount" <= ${LIMITS.eventsPerSession - batch.eventCount}
        AND s."editCount" <= ${LIMITS.editsPerSession - batch.editCount}
        AND s."byteCount" <= ${LIMITS.bytesPerSession - batch.content.length}
        AND s."batchCount" < ${LIMITS.batchesPerSession}
      ${SESSION_LOCK_CLAUSE}
    ), inserted AS (
      INSERT INTO "Batch" ("streamId", number, arrival, content)
      SELECT "streamId", ${number}, "batchCount", ${batch.content} FROM target
      ON CONFLICT DO NOTHING RETURNING 1
    )
    UPDATE "Session" SET
      "batchCount" = "batchCount" + 1,
      "lastBatchAt" = now(),
      "eventCount" = "eventCount" + ${batch.eventCount},
      "editCount" = "editCount" + ${batch.editCount},
      "byteCount" = "byteCount" + ${batch.content.length}
    WHERE id = (SELECT id FROM target, inserted)
    RETURNING "closedAt" IS NOT NULL AS "isLate"`;
  return rows[0] ?? null;
}

export function findBatch(
  db: Database,
  streamId: number,
  number: number,
): Promise<{ arrival: number; content: Uint8Array } | null> {
  return getClient(db).batch.findUnique({
    where: { streamId_number: { streamId, number } },
    select: { arrival: true, content: true },
  });
}

/** The batches that may be shown as the session's typing: none after text deletion, which leaves only fragments. */
export function getReadableExtent({ id, batchCount, textDeletedAt }: SessionRecord): SessionExtent {
  return { id, batchCount: textDeletedAt ? 0 : batchCount };
}

export function hasDamagedBatch(streams: readonly StoredStream[]): boolean {
  return streams.some(({ damagedBatchNumbers }) => damagedBatchNumbers !== undefined);
}

/** Call this before judging a session: the text of a damaged batch would otherwise count as not typed. */
export function checkUndamaged(streams: readonly StoredStream[]): void {
  if (hasDamagedBatch(streams)) throw new ApiError("DAMAGED_DATA", DAMAGED_SESSION_MESSAGE);
}

/**
 * Returns the streams of each of `sessions`, in order of creation. A damaged batch is omitted and recorded as its
 * session's failure, so that it doesn't fail the profiles, results and lists that the session is only a part of.
 */
export async function loadStreams(db: Database, sessions: readonly SessionExtent[]): Promise<StoredStream[][]> {
  // Several versions of one session share their batches.
  const batchCountsById = rollup(
    sessions,
    (extents) => max(extents, ({ batchCount }) => batchCount) ?? 0,
    ({ id }) => id,
  );
  const ranges = Array.from(batchCountsById, ([id, batchCount]) => ({ id, firstArrival: 0, batchCount }));
  const batches = await scanBatches(db, ranges);
  await recordDamage(db, batches);
  const batchesBySessionId = group(batches, ({ sessionId }) => sessionId);
  return sessions.map(({ id, batchCount }) =>
    groupIntoStreams((batchesBySessionId.get(id) ?? []).filter(({ arrival }) => arrival < batchCount)),
  );
}

function groupIntoStreams(batches: readonly ScannedBatch[]): StoredStream[] {
  const streams: (StoredStream & { batches: Batch[] })[] = [];
  for (const { externalStreamId, device, number, batch } of batches) {
    if (streams.at(-1)?.externalId !== externalStreamId) {
      streams.push({ externalId: externalStreamId, device: parseDevice(device), batches: [] });
    }
    const stream = streams[streams.length - 1];
    if (batch) stream.batches.push(batch);
    else (stream.damagedBatchNumbers ??= []).push(number);
  }
  return streams;
}

function recordDamage(db: Database, batches: readonly ScannedBatch[]): Promise<void> {
  const sessionIds = batches.filter(({ batch }) => batch === null).map(({ sessionId }) => sessionId);
  return markSessionsDamaged(db, [...new Set(sessionIds)]);
}

/** Returns the batches with `firstArrival <= arrival < session.batchCount`, in order of arrival, except damaged ones. */
export async function loadBatchesByArrival(
  db: Database,
  { id, batchCount }: SessionExtent,
  firstArrival: number,
): Promise<ArrivedBatch[]> {
  const batches = await scanBatches(db, [{ id, firstArrival, batchCount }]);
  await recordDamage(db, batches);
  return batches
    .flatMap(({ streamId, arrival, batch }) => (batch ? [{ streamId, arrival, ...batch }] : []))
    .sort((first, second) => first.arrival - second.arrival);
}

/** Returns when each batch of each of `sessions` was received, in order of arrival. */
export async function loadBatchArrivals(db: Database, sessions: readonly SessionExtent[]): Promise<BatchArrival[][]> {
  const arrivalsBySession = sessions.map((): BatchArrival[] => []);
  if (sessions.every(({ batchCount }) => batchCount === 0)) return arrivalsBySession;
  const rows = await getClient(db).$queryRaw<(BatchArrival & { sessionIndex: number })[]>`${PREPARED}
    SELECT extent.ordinal::int - 1 AS "sessionIndex", t."externalId" AS "streamId", b.number, b.arrival, b."receivedAt"
    FROM unnest(${sessions.map(({ id }) => id)}::int[], ${sessions.map(({ batchCount }) => batchCount)}::int[])
      WITH ORDINALITY AS extent(id, "batchCount", ordinal)
    JOIN "Stream" t ON t."sessionId" = extent.id
    JOIN "Batch" b ON b."streamId" = t.id AND b.arrival < extent."batchCount"
    ORDER BY b.arrival`;
  for (const { sessionIndex, ...arrival } of rows) arrivalsBySession[sessionIndex].push(arrival);
  return arrivalsBySession;
}
