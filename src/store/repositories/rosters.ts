import { type Database, getClient } from "../database/client.js";
import type { SessionRecord } from "../records.js";

/**
 * Creates the users that don't exist, and updates each name that isn't null. Rows are written in order of external ID,
 * so that two rosters with members in common can't deadlock.
 */
export async function upsertRosterUsers(
  transaction: Database,
  institutionId: number,
  namesByExternalId: ReadonlyMap<string, string | null>,
): Promise<void> {
  const externalIds = [...namesByExternalId.keys()];
  const names = [...namesByExternalId.values()];
  await getClient(transaction).$executeRaw`
    INSERT INTO "User" ("institutionId", "externalId", name)
    SELECT ${institutionId}, * FROM unnest(${externalIds}::text[], ${names}::text[]) ORDER BY 2
    ON CONFLICT ("institutionId", "externalId") DO UPDATE SET name = excluded.name
    WHERE excluded.name IS NOT NULL AND excluded.name IS DISTINCT FROM "User".name`;
}

/** Sets `onRoster` for exactly the listed users. Any other member remains one only if they have a session in the course. */
export async function replaceRosterMemberships(
  transaction: Database,
  institutionId: number,
  courseId: number,
  userExternalIds: readonly string[],
): Promise<void> {
  await getClient(transaction).$executeRaw`
    WITH listed AS (
      SELECT id FROM "User"
      WHERE "institutionId" = ${institutionId} AND "externalId" IN (SELECT unnest(${userExternalIds}::text[]))
    ), added AS (
      INSERT INTO "Membership" ("courseId", "userId", "onRoster") SELECT ${courseId}, id, true FROM listed
      ON CONFLICT ("courseId", "userId") DO UPDATE SET "onRoster" = true WHERE NOT "Membership"."onRoster"
    )
    UPDATE "Membership" SET "onRoster" = false
    WHERE "courseId" = ${courseId} AND "onRoster" AND "userId" NOT IN (SELECT id FROM listed)`;
  await getClient(transaction).$executeRaw`
    DELETE FROM "Membership" WHERE "courseId" = ${courseId} AND NOT "onRoster"
      AND "userId" NOT IN (SELECT "userId" FROM "Session" WHERE "courseId" = ${courseId})`;
}

/** The course's guest sessions whose user has since become a member. */
export function listGuestSessionsOfMembers(db: Database, courseId: number): Promise<SessionRecord[]> {
  return getClient(db).session.findMany({
    where: { courseId, isGuest: true, user: { memberships: { some: { courseId } } } },
  });
}

/** Returns true if `isGuest` was set before this call. */
export async function clearGuestFlag(db: Database, sessionId: number): Promise<boolean> {
  const where = { id: sessionId, isGuest: true };
  return (await getClient(db).session.updateMany({ where, data: { isGuest: false } })).count > 0;
}

/** Sets the groups of the listed members of the course. */
export async function setMemberGroups(
  transaction: Database,
  courseId: number,
  members: readonly { userId: string; groups: readonly string[] }[],
): Promise<void> {
  if (members.length === 0) return;
  await getClient(transaction).$executeRaw`
    UPDATE "Membership" m SET groups = listed.groups
    FROM jsonb_to_recordset(${JSON.stringify(members)}::jsonb) AS listed("userId" text, groups text[])
    JOIN "User" u ON u."externalId" = listed."userId"
      AND u."institutionId" = (SELECT "institutionId" FROM "Course" WHERE id = ${courseId})
    WHERE m."courseId" = ${courseId} AND m."userId" = u.id AND m.groups IS DISTINCT FROM listed.groups`;
}

export interface RosterMember {
  userId: string;
  name: string | null;
  groups: string[];
}

/** In order of external ID. Members who only have a session in the course are included. */
export function listRosterMembers(db: Database, courseId: number): Promise<RosterMember[]> {
  return getClient(db).$queryRaw`
    SELECT u."externalId" AS "userId", u.name, m.groups FROM "Membership" m JOIN "User" u ON u.id = m."userId"
    WHERE m."courseId" = ${courseId} ORDER BY 1`;
}
