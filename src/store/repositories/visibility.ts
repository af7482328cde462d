// The rows that an actor may read, as Prisma filters. Every read on behalf of a caller uses one of them.
import { type Actor, isConfinedToGroups } from "../../common/actor.js";
import { type Database, getClient } from "../database/client.js";
import type { Prisma } from "../generated/client.js";

/** Matches the memberships of the actor's course, and of its groups if it has any. */
function buildMembershipFilter(externalId: string, { onlyGroups = [] }: Actor): Prisma.MembershipListRelationFilter {
  return { some: { course: { externalId }, ...(onlyGroups.length > 0 && { groups: { hasSome: [...onlyGroups] } }) } };
}

export function buildVisibleSessionsFilter(actor: Actor): Prisma.SessionWhereInput {
  const { institutionId, onlyCourse, onlyUser, onlySession } = actor;
  const user = {
    ...(onlyUser !== null && { externalId: onlyUser }),
    ...(onlyCourse !== null && isConfinedToGroups(actor) && { memberships: buildMembershipFilter(onlyCourse, actor) }),
  };
  return {
    institutionId,
    ...(onlyCourse !== null && { course: { externalId: onlyCourse } }),
    ...(Object.keys(user).length > 0 && { user }),
    ...(onlySession !== null && { externalId: onlySession }),
  };
}

export function buildVisibleUsersFilter(actor: Actor): Prisma.UserWhereInput {
  const { institutionId, onlyCourse, onlyUser, onlySession } = actor;
  return {
    institutionId,
    ...(onlyCourse !== null && { memberships: buildMembershipFilter(onlyCourse, actor) }),
    ...(onlyUser !== null && { externalId: onlyUser }),
    ...(onlySession !== null && { sessions: { some: buildVisibleSessionsFilter(actor) } }),
  };
}

export function buildVisibleCoursesFilter(actor: Actor): Prisma.CourseWhereInput {
  const { institutionId, onlyCourse, onlyUser, onlySession } = actor;
  return {
    institutionId,
    ...(onlyCourse !== null && { externalId: onlyCourse }),
    ...(onlyUser !== null && { memberships: { some: { user: { externalId: onlyUser } } } }),
    ...(onlySession !== null && { sessions: { some: buildVisibleSessionsFilter(actor) } }),
  };
}

/** Includes drafts, whose text only their student may read. A submission has no foreign key to its user. */
export async function buildVisibleSubmissionsFilter(db: Database, actor: Actor): Promise<Prisma.SubmissionWhereInput> {
  const { institutionId, onlyCourse, onlyUser, onlySession } = actor;
  const groupMembers =
    isConfinedToGroups(actor) &&
    (await getClient(db).user.findMany({ where: buildVisibleUsersFilter(actor), select: { externalId: true } }));
  return {
    assignment: { institutionId, courseId: onlyCourse ?? undefined },
    userId: groupMembers ? { in: groupMembers.map(({ externalId }) => externalId) } : (onlyUser ?? undefined),
    externalId: onlySession ?? undefined,
  };
}
