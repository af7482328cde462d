// Queries for `exportUser`. They use `omit` where they can, so that a new column is exported by default.
import { type Database, getClient } from "../database/client.js";
import type { EarlierVersionRecord, ReviewRecord, SessionRecord } from "../records.js";
import type { FinalTextRow } from "./final-texts.js";
import { getPseudonym } from "./pseudonyms.js";

/** The fields of type `object` are exported as they are. */
export interface ExportableSession extends SessionRecord {
  course: { externalId: string } | null;
  finalTexts: (FinalTextRow & { versionNumber: number })[];
  earlierVersions: Pick<EarlierVersionRecord, "versionNumber">[];
  phraseSample: object | null;
  trust: { state: unknown } | null;
  enrollment: object | null;
  reviews: Omit<ReviewRecord, "sessionId">[];
  result: object | null;
  replies: object[];
  failures: object[];
}

/** Oldest first. */
export function listExportableSessions(db: Database, userId: number): Promise<ExportableSession[]> {
  return getClient(db).session.findMany({
    where: { userId },
    orderBy: { id: "asc" },
    include: {
      course: true,
      finalTexts: true,
      earlierVersions: {
        omit: { sessionId: true, profileId: true, comparisonKey: true },
        orderBy: { versionNumber: "asc" },
      },
      phraseSample: { omit: { sessionId: true } },
      trust: { select: { state: true } },
      enrollment: { omit: { sessionId: true } },
      reviews: { omit: { sessionId: true }, orderBy: { number: "asc" } },
      replies: { omit: { sessionId: true }, orderBy: { number: "asc" } },
      failures: { omit: { sessionId: true } },
      result: { select: { verification: true, analyzedAt: true } },
    },
  });
}

export async function listExportableCourses(db: Database, userId: number): Promise<object[]> {
  const memberships = await getClient(db).membership.findMany({ where: { userId }, include: { course: true } });
  return memberships.map(({ course, groups }) => ({ id: course.externalId, name: course.name, groups }));
}

export function findExportableProfile(
  db: Database,
  userId: number,
): Promise<{ engineVersion: string | null; model: Uint8Array | null } | null> {
  return getClient(db).profile.findUnique({ where: { userId } });
}

/** Oldest first. */
export async function listExportableConsentDecisions(
  db: Database,
  institutionId: number,
  externalUserId: string,
): Promise<{ courseId: string | null; given: boolean; decidedAt: Date }[]> {
  return getClient(db).consent.findMany({
    where: { institutionId, userId: { in: [externalUserId, await getPseudonym(db, institutionId, externalUserId)] } },
    orderBy: [{ decidedAt: "asc" }, { id: "asc" }],
    omit: { id: true, institutionId: true },
  });
}

/** Oldest first. */
export async function listExportableAuditEntries(
  db: Database,
  institutionId: number,
  externalUserId: string,
): Promise<object[]> {
  return getClient(db).auditEntry.findMany({
    where: { institutionId, userId: { in: [externalUserId, await getPseudonym(db, institutionId, externalUserId)] } },
    orderBy: { id: "asc" },
    omit: { id: true, institutionId: true },
  });
}
