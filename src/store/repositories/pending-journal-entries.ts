// The changes that a restore has read from the journal file, and that the backup lacks. Each function is idempotent.
import { type Database, getClient } from "../database/client.js";
import { Prisma } from "../generated/client.js";
import type { JournalEntryKind } from "../journal/journal-file.js";

export interface ErasedSubject {
  institutionId: number;
  externalId: string;
}

const COURSEWORK_SQL = Prisma.sql`(
  SELECT "institutionId", "courseId", "userId" FROM "LtiAssignment" a LEFT JOIN "LtiSubmission" ON "assignmentId" = a.id
  UNION SELECT "institutionId", "courseId", "userId" FROM "LtiVisit"
) coursework`;

/** For each kind of erasure, a query for the institution and external ID of everything that it could concern. */
const CANDIDATE_QUERIES = {
  SESSION_ERASED: Prisma.sql`SELECT "institutionId", "externalId" FROM "Session"`,
  COURSE_ERASED: Prisma.sql`SELECT "institutionId", "externalId" FROM "Course"`,
  USER_ERASED: Prisma.sql`
    SELECT "institutionId", "externalId" FROM "User" UNION SELECT "institutionId", "userId" FROM "Consent"
    UNION SELECT "institutionId", unnest(ARRAY["onlyUser", "actorId"]) FROM "ApiKey"
    UNION SELECT "institutionId", id FROM "StaffMember"
    UNION SELECT "institutionId", unnest(ARRAY["userId", "actorId"]) FROM "AuditEntry"`,
  USER_COURSEWORK_ERASED: Prisma.sql`SELECT DISTINCT "institutionId", "userId" FROM ${COURSEWORK_SQL}`,
  COURSE_COURSEWORK_ERASED: Prisma.sql`SELECT DISTINCT "institutionId", "courseId" FROM ${COURSEWORK_SQL}`,
  ASSIGNMENT_ERASED: Prisma.sql`SELECT "institutionId", "externalId" FROM "LtiAssignment" WHERE "deletedAt" IS NULL`,
} satisfies Partial<Record<JournalEntryKind, Prisma.Sql>>;

export type ErasureKind = keyof typeof CANDIDATE_QUERIES;

/** The condition that a pending entry of `kind` concerns the row, whose external ID is in `idColumn`. */
function buildPendingCondition(kind: JournalEntryKind, idColumn: "id" | "externalId"): Prisma.Sql {
  return Prisma.sql`pseudonymize_id("institutionId", ${Prisma.raw(`"${idColumn}"`)}) IN (
    SELECT subject FROM "JournalEntry" WHERE kind = ${kind}::"JournalEntryKind" AND "isPending")`;
}

export async function hasPendingEntries(db: Database): Promise<boolean> {
  return (await getClient(db).journalEntry.findFirst({ where: { isPending: true } })) !== null;
}

/** Omits an ID that is already a pseudonym. */
export function listPendingErasures(db: Database, kind: ErasureKind): Promise<ErasedSubject[]> {
  return getClient(db).$queryRaw<ErasedSubject[]>`
    SELECT * FROM (${CANDIDATE_QUERIES[kind]}) candidate("institutionId", "externalId")
    WHERE ${buildPendingCondition(kind, "externalId")} AND "externalId" <> pseudonymize_id("institutionId", "externalId")`;
}

export async function applyPendingRevocations(db: Database): Promise<void> {
  await getClient(db).$executeRaw`DELETE FROM "ApiKey" WHERE ${buildPendingCondition("KEY_DELETED", "id")}`;
  await getClient(db).$executeRaw`
    UPDATE "ApiKey" SET "revokedAt" = entry.at FROM "JournalEntry" entry
    WHERE "revokedAt" IS NULL AND entry.kind = 'KEY_REVOKED' AND subject = pseudonymize_id("ApiKey"."institutionId", id)`;
}

/** Inserts each withdrawal under its pseudonym, at its original time. */
export async function applyPendingWithdrawals(db: Database): Promise<void> {
  await getClient(db).$executeRaw`
    INSERT INTO "Consent" ("institutionId", "userId", "courseId", given, "noticeVersion", "decidedAt")
    SELECT i.id, subject, entry."courseId", false,
      (SELECT coalesce(max(version), 0) FROM "Notice" WHERE "institutionId" = i.id AND "publishedAt" <= entry.at), entry.at
    FROM "JournalEntry" entry JOIN "Institution" i ON i.id = entry."institutionId"
    WHERE entry.kind = 'CONSENT_WITHDRAWN' AND entry."isPending" AND NOT EXISTS (
      SELECT FROM "Consent" WHERE "institutionId" = i.id AND "userId" = subject AND "decidedAt" = entry.at)`;
}

/** Closes the no-text sessions that the backup has as open, so that they are analyzed and lose their text again. */
export async function applyPendingTextDeletions(db: Database): Promise<void> {
  await getClient(db).$executeRaw`
    UPDATE "Session" SET "closedAt" = "lastBatchAt", "batchesAtClose" = "batchCount"
    WHERE "closedAt" IS NULL AND "storagePolicy" = 'NO_TEXT' AND ${buildPendingCondition("TEXT_DELETED", "externalId")}`;
}

export async function markEntriesApplied(db: Database): Promise<void> {
  await getClient(db).journalEntry.updateMany({ where: { isPending: true }, data: { isPending: false } });
}
