// The rows that outlive a user's erasure keep a pseudonym in place of the external ID. It is a salted hash, so that a
// withdrawal of consent still applies, and a restore can find what was erased.
import { type Database, getClient } from "../database/client.js";
import { Prisma } from "../generated/client.js";

/** Only a staff member, or a person who signs in through LTI, acts under their own ID. Both have this separator. */
const PERSON_ID_SEPARATOR = "|";

export function isPersonId(actorId: string): boolean {
  return actorId.includes(PERSON_ID_SEPARATOR);
}

/** The condition that the column `userId` holds `externalUserId` or its pseudonym. */
export function buildUserIdCondition(institutionId: Prisma.Sql, externalUserId: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`"userId" IN (${externalUserId}, (SELECT pseudonymize_id(${institutionId}, ${externalUserId})))`;
}

export async function getPseudonym(db: Database, institutionId: number, externalId: string): Promise<string> {
  const [{ pseudonym }] = await getClient(db).$queryRaw<{ pseudonym: string }[]>`
    SELECT pseudonymize_id(${institutionId}, ${externalId}) AS pseudonym`;
  return pseudonym;
}

function buildHasRecordsCondition(institutionId: number, userId: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`EXISTS (
    SELECT FROM "User" WHERE "institutionId" = ${institutionId} AND "externalId" = ${userId}
    UNION ALL SELECT FROM "Consent" WHERE "institutionId" = ${institutionId} AND "userId" = ${userId}
    UNION ALL SELECT FROM "ApiKey" WHERE "institutionId" = ${institutionId} AND ("onlyUser" = ${userId}
      OR "actorId" = ${userId} AND strpos("actorId", ${PERSON_ID_SEPARATOR}) > 0)
    UNION ALL SELECT FROM "StaffMember" WHERE "institutionId" = ${institutionId} AND id = ${userId})`;
}

/** True if the ID has a user, a decision on consent, a credential or a staff member. An erasure leaves none of them. */
export async function hasUserRecords(db: Database, institutionId: number, userId: string): Promise<boolean> {
  const [{ exists }] = await getClient(db).$queryRaw<{ exists: boolean }[]>`
    SELECT ${buildHasRecordsCondition(institutionId, Prisma.sql`${userId}::text`)}`;
  return exists;
}

/**
 * An expression for the pseudonym of `userId` if that person was erased and has not returned, or else NULL. With it, a
 * request that began before an erasure doesn't write the ID again.
 */
export function buildErasedPseudonymQuery(institutionId: number, userId: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(
    SELECT CASE WHEN NOT ${buildHasRecordsCondition(institutionId, userId)} THEN subject END FROM "JournalEntry"
    WHERE kind = 'USER_ERASED' AND subject = pseudonymize_id(${institutionId}, ${userId}) LIMIT 1)`;
}

export async function pseudonymizeConsentDecisions(db: Database, institutionId: number, userId: string): Promise<void> {
  await getClient(db).$executeRaw`
    UPDATE "Consent" SET "userId" = pseudonymize_id("institutionId", "userId")
    WHERE "institutionId" = ${institutionId} AND "userId" = ${userId}`;
}

/**
 * Replaces the user's ID in the audit log, and the IDs of their sessions, which often contain it. If the user was an
 * actor, also replaces their ID and name as such. Returns the number of changes.
 */
export async function pseudonymizeAuditTrail(db: Database, institutionId: number, userId: string): Promise<number> {
  // The export of one session has an entry without a user.
  const subjectCount = await getClient(db).$executeRaw`
    WITH own AS (SELECT id, "sessionId" FROM "AuditEntry" WHERE "institutionId" = ${institutionId} AND "userId" = ${userId})
    UPDATE "AuditEntry"
    SET "userId" = pseudonymize_id("institutionId", "userId"), "sessionId" = pseudonymize_id("institutionId", "sessionId")
    WHERE id = ANY(array(
      SELECT id FROM own UNION SELECT id FROM "AuditEntry"
      WHERE "userId" IS NULL AND "institutionId" = ${institutionId} AND "sessionId" IN (SELECT "sessionId" FROM own)))`;
  return subjectCount + (isPersonId(userId) ? await pseudonymizeActor(db, institutionId, userId) : 0);
}

async function pseudonymizeActor(db: Database, institutionId: number, actorId: string): Promise<number> {
  const client = getClient(db);
  const pseudonym = await getPseudonym(db, institutionId, actorId);
  const session = { institutionId };
  const changes = [
    await client.apiKey.deleteMany({ where: { institutionId, actorId } }),
    await client.auditEntry.updateMany({
      where: { institutionId, actorId },
      data: { actorId: pseudonym, actorName: pseudonym },
    }),
    await client.enrollment.updateMany({
      where: { session, voucherId: actorId },
      data: { voucherId: pseudonym, voucherName: pseudonym },
    }),
    await client.review.updateMany({
      where: { session, reviewerId: actorId },
      data: { reviewerId: pseudonym, reviewerName: pseudonym },
    }),
  ];
  return changes.reduce((total, { count }) => total + count, 0);
}
