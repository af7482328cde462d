// Foreign keys cascade to most rows. API keys and consents refer to external IDs, so these functions delete them too.
import { type Database, getClient } from "../database/client.js";
import type { Prisma } from "../generated/client.js";
import type { CourseRecord } from "../records.js";
import { deleteConsentHistory } from "./consents.js";
import { getPseudonym, pseudonymizeConsentDecisions } from "./pseudonyms.js";

/** A session matches if it meets every condition given. The empty filter matches all sessions. */
export interface ErasureFilter {
  sessionId?: number;
  externalIds?: string[];
  courseId?: number;
  createdBefore?: Date;
  isEnrolled?: boolean;
}

export interface ErasableSession {
  id: number;
  externalId: string;
  isEnrolled: boolean;
}

function buildSessionCondition(filter: ErasureFilter): Prisma.SessionWhereInput {
  const { sessionId, externalIds, courseId, createdBefore, isEnrolled } = filter;
  const enrollment = isEnrolled ? { isNot: null } : { is: null };
  return {
    id: sessionId,
    externalId: externalIds && { in: externalIds },
    courseId,
    createdAt: createdBefore && { lt: createdBefore },
    enrollment: isEnrolled === undefined ? undefined : enrollment,
  };
}

export async function listUserIdsWithErasableSessions(
  db: Database,
  institutionId: number,
  filter: ErasureFilter,
): Promise<number[]> {
  const where = { ...buildSessionCondition(filter), institutionId };
  return (await getClient(db).session.groupBy({ by: ["userId"], where })).map(({ userId }) => userId);
}

export async function listErasableSessions(
  db: Database,
  userId: number,
  filter: ErasureFilter,
): Promise<ErasableSession[]> {
  const sessions = await getClient(db).session.findMany({
    where: { ...buildSessionCondition(filter), userId },
    select: { id: true, externalId: true, enrollment: true },
  });
  return sessions.map(({ id, externalId, enrollment }) => ({ id, externalId, isEnrolled: enrollment !== null }));
}

/** Deletes `sessions` and the API keys confined to them. */
export async function deleteSessions(
  transaction: Database,
  institutionId: number,
  sessions: readonly ErasableSession[],
): Promise<void> {
  const externalIds = sessions.map(({ externalId }) => externalId);
  await getClient(transaction).apiKey.deleteMany({ where: { institutionId, onlySession: { in: externalIds } } });
  await getClient(transaction).session.deleteMany({ where: { id: { in: sessions.map(({ id }) => id) } } });
}

/** Removes the user from each course in which they have no session and are not on the roster. Returns the count. */
export function deleteUnusedMemberships(db: Database, userId: number): Promise<number> {
  return getClient(db).$executeRaw`
    DELETE FROM "Membership" m WHERE "userId" = ${userId} AND NOT "onRoster"
      AND NOT EXISTS (SELECT FROM "Session" WHERE "userId" = m."userId" AND "courseId" = m."courseId")`;
}

/** Deletes the user's trust states and challenges, which are derived from their profile. */
export async function deleteMonitoringState(transaction: Database, userId: number): Promise<void> {
  await getClient(transaction).trust.deleteMany({ where: { session: { userId } } });
  await getClient(transaction).challenge.deleteMany({ where: { userId } });
}

export function countCourseSessions(db: Database, courseId: number): Promise<number> {
  return getClient(db).session.count({ where: { courseId } });
}

/** Deletes the course and the API keys confined to it. */
export async function deleteCourse(transaction: Database, course: CourseRecord): Promise<void> {
  const { id, institutionId, externalId } = course;
  await getClient(transaction).apiKey.deleteMany({ where: { institutionId, onlyCourse: externalId } });
  await getClient(transaction).course.deleteMany({ where: { id } });
}

/** Deletes the user or staff member, who need not exist, the keys and links to their data, and their consent history. */
export async function deleteUser(transaction: Database, institutionId: number, externalId: string): Promise<void> {
  await getClient(transaction).apiKey.deleteMany({ where: { institutionId, onlyUser: externalId } });
  await getClient(transaction).launchSession.deleteMany({
    where: { institutionId, purpose: "READ", userId: externalId },
  });
  await getClient(transaction).staffMember.deleteMany({ where: { institutionId, id: externalId } });
  // This joins the history with any withdrawal that is already under the pseudonym.
  await pseudonymizeConsentDecisions(transaction, institutionId, externalId);
  await deleteConsentHistory(transaction, institutionId, await getPseudonym(transaction, institutionId, externalId));
  await getClient(transaction).user.deleteMany({ where: { institutionId, externalId } });
}
