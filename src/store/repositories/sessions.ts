import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import { Prisma } from "../generated/client.js";
import { SESSION_LOCK_CLAUSE } from "../locks.js";
import type { Device, SessionRecord } from "../records.js";
import type { BatchAddress } from "./batches.js";

/** The column of each field that has `@map` in schema.prisma. */
const MAPPED_COLUMNS: Partial<Record<keyof SessionRecord, string>> = {
  wasUnenrolled: "disowned",
  pendingReviewPriority: "attention",
  isEnrollmentDecided: "enrollSettled",
};

/** Selects a `SessionRecord` from the alias `s` in raw SQL. `s.*` would return mapped fields by their column names. */
export const SESSION_COLUMNS = Prisma.raw(
  Object.values(Prisma.SessionScalarFieldEnum)
    .map((field) => `s."${MAPPED_COLUMNS[field] ?? field}" AS "${field}"`)
    .join(", "),
);

export interface NewSessionOptions {
  device?: Device;
  /** Defaults to the institution's policy. */
  storagePolicy?: SessionRecord["storagePolicy"];
  /** If false, a user who is already known outside the course doesn't become a member, and the session `isGuest`. */
  mayAddKnownUser: boolean;
}

export function findSessionById(db: Database, id: number): Promise<SessionRecord | null> {
  return getClient(db).session.findUnique({ where: { id } });
}

/** Takes the lock of `lockSession`, in the same statement. */
export async function findAndLockSession(
  transaction: Database,
  institutionId: number,
  externalId: string,
): Promise<SessionRecord | null> {
  const rows = await getClient(transaction).$queryRaw<SessionRecord[]>`
    SELECT ${SESSION_COLUMNS} FROM "Session" s
    WHERE "institutionId" = ${institutionId} AND "externalId" = ${externalId} ${SESSION_LOCK_CLAUSE}`;
  return rows[0] ?? null;
}

/**
 * Creates the session at `address`, its first stream and its user's course membership. It is one statement because all
 * the sessions of an exam start within seconds. Returns false, and creates nothing, if the session already exists or if
 * its user or course doesn't.
 *
 * `writtenSince` and `requiresConsent` are copied now, so that erasing other sessions or coursework can't change them.
 */
export async function createSessionWithStream(
  db: Database,
  address: BatchAddress,
  { device, storagePolicy, mayAddKnownUser }: NewSessionOptions,
): Promise<boolean> {
  const streamCount = await getClient(db).$executeRaw`${PREPARED}
    WITH new_session AS (
      INSERT INTO "Session" (
        "institutionId", "externalId", "userId", "courseId", "phraseId", "storagePolicy", "isGuest", "requiresConsent",
        title, "writtenSince"
      )
      SELECT i.id, ${address.sessionId}, u.id, c.id, ${address.phraseId}::text,
        coalesce(${storagePolicy ?? null}::"StoragePolicy", i."storagePolicy"),
        NOT ${mayAddKnownUser}::boolean
          AND NOT EXISTS (SELECT FROM "Membership" WHERE "courseId" = c.id AND "userId" = u.id)
          AND (u.name IS NOT NULL OR EXISTS (SELECT FROM "Membership" WHERE "userId" = u.id)
            OR EXISTS (SELECT FROM "Session" WHERE "userId" = u.id)),
        draft.id IS NOT NULL, (SELECT title FROM "LtiAssignment" WHERE id = draft."assignmentId"),
        coalesce(draft."createdAt", (
          SELECT max("lastBatchAt") FROM "Session"
          WHERE "userId" = u.id AND "phraseId" IS NULL AND (NOT "isGuest" OR "courseId" = c.id)
        ))
      FROM "Institution" i JOIN "User" u ON u."institutionId" = i.id AND u."externalId" = ${address.userId}
      LEFT JOIN "Course" c ON c."institutionId" = i.id AND c."externalId" = ${address.courseId}
      LEFT JOIN "LtiSubmission" draft ON draft."externalId" = ${address.sessionId} AND draft."userId" = u."externalId"
      WHERE i.id = ${address.institutionId} AND (c.id IS NOT NULL OR ${address.courseId}::text IS NULL)
      ON CONFLICT DO NOTHING RETURNING id, "userId", "courseId", "isGuest"
    ), new_membership AS (
      INSERT INTO "Membership" ("courseId", "userId")
      SELECT "courseId", "userId" FROM new_session WHERE "courseId" IS NOT NULL AND NOT "isGuest" ON CONFLICT DO NOTHING
    )
    INSERT INTO "Stream" ("sessionId", "externalId", device)
    SELECT id, ${address.streamId}, ${device ? JSON.stringify(device) : null}::jsonb FROM new_session`;
  return streamCount > 0;
}

export function setSessionCourse(db: Database, id: number, courseId: number): Promise<SessionRecord> {
  return getClient(db).session.update({ where: { id }, data: { courseId } });
}

export interface ClosingDetails {
  /** Defaults to the present time. */
  closedAt?: Date | null;
  /** When the user could first write the work. */
  startedAt?: Date | null;
  /** Once true for a version, it stays true. */
  wasRecordingUnavailable?: boolean | null;
}

/**
 * Closes the current version. If it is closed already, only `wasRecordingUnavailable` can change. Returns the updated
 * session, or null if there is none.
 */
export async function markSessionClosed(
  db: Database,
  id: number,
  { closedAt = null, startedAt = null, wasRecordingUnavailable }: ClosingDetails,
): Promise<SessionRecord | null> {
  const rows = await getClient(db).$queryRaw<SessionRecord[]>`
    UPDATE "Session" s SET
      "closedAt" = coalesce("closedAt", ${closedAt}::timestamptz, now()),
      "batchesAtClose" = coalesce("batchesAtClose", "batchCount"),
      "writtenSince" = coalesce(
        CASE WHEN "closedAt" IS NULL AND "versionNumber" = 1 THEN ${startedAt}::timestamptz END, "writtenSince"
      ),
      "wasRecordingUnavailable" = "wasRecordingUnavailable" OR (${wasRecordingUnavailable ?? false} AND "textDeletedAt" IS NULL)
    WHERE id = ${id} RETURNING ${SESSION_COLUMNS}`;
  return rows[0] ?? null;
}

/** Sets `isEnrollmentDecided`. Returns true if it was false before this call. */
export async function markEnrollmentDecided(db: Database, id: number): Promise<boolean> {
  const { count } = await getClient(db).session.updateMany({
    where: { id, isEnrollmentDecided: false },
    data: { isEnrollmentDecided: true },
  });
  return count > 0;
}

export async function markSessionUnenrolled(db: Database, id: number): Promise<void> {
  await getClient(db).session.update({ where: { id }, data: { wasUnenrolled: true } });
}

/** The `createdAt` of each enrolled session among `ids`, and whether its enrollment is supervised. Oldest first. */
export function listEnrollmentTimes(
  db: Database,
  ids: readonly number[],
): Promise<{ userId: number; createdAt: Date; supervised: boolean }[]> {
  return getClient(db).$queryRaw`
    SELECT s."userId", s."createdAt", e.supervised FROM "Session" s JOIN "Enrollment" e ON e."sessionId" = s.id
    WHERE s.id = ANY(${ids}::int[]) ORDER BY s."createdAt"`;
}
