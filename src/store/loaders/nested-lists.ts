// Reads the same page of a nested list for many parents, in a fixed number of SQL statements.
import { type Database, getClient } from "../database/client.js";
import type { CourseRecord, SessionRecord, UserRecord } from "../records.js";
import type { CoursePageQuery, SessionPageQuery, UserPageQuery } from "../repositories/lists.js";
import type { PagesByParentId } from "./loader-factories.js";

export async function fetchSessionPages(
  db: Database,
  parentType: "user" | "course",
  parentIds: number[],
  { findArgs, countArgs, toPage }: SessionPageQuery,
): Promise<PagesByParentId<SessionRecord>> {
  const query = {
    where: { id: { in: parentIds } },
    select: { id: true, sessions: findArgs, _count: { select: { sessions: countArgs } } },
  } as const;
  const client = getClient(db);
  const parents = await (parentType === "user" ? client.user.findMany(query) : client.course.findMany(query));
  return new Map(parents.map(({ id, sessions, _count }) => [id, toPage(sessions, _count.sessions)]));
}

export async function fetchUserPages(
  db: Database,
  courseIds: number[],
  { findArgs: { where, orderBy, take }, countArgs, toPage }: UserPageQuery,
): Promise<PagesByParentId<UserRecord>> {
  const courses = await getClient(db).course.findMany({
    where: { id: { in: courseIds } },
    select: {
      id: true,
      memberships: { where: { user: where }, orderBy: { user: orderBy }, take, select: { user: true } },
      _count: { select: { memberships: { where: { user: countArgs.where } } } },
    },
  });
  return new Map(
    courses.map(({ id, memberships, _count }) => {
      const users = memberships.map(({ user }) => user);
      return [id, toPage(users, _count.memberships)];
    }),
  );
}

export async function fetchCoursePages(
  db: Database,
  userIds: number[],
  { findArgs: { where, orderBy, take }, countArgs, toPage }: CoursePageQuery,
): Promise<PagesByParentId<CourseRecord>> {
  const users = await getClient(db).user.findMany({
    where: { id: { in: userIds } },
    select: {
      id: true,
      memberships: { where: { course: where }, orderBy: { course: orderBy }, take, select: { course: true } },
      _count: { select: { memberships: { where: { course: countArgs.where } } } },
    },
  });
  return new Map(
    users.map(({ id, memberships, _count }) => {
      const courses = memberships.map(({ course }) => course);
      return [id, toPage(courses, _count.memberships)];
    }),
  );
}
