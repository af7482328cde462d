// Lookups by external ID. Each returns null for a row that isn't visible to `actor`.
import type { Actor } from "../../common/actor.js";
import { type Database, getClient } from "../database/client.js";
import type { CourseRecord, SessionRecord, UserRecord } from "../records.js";
import { buildVisibleCoursesFilter, buildVisibleSessionsFilter, buildVisibleUsersFilter } from "./visibility.js";

export async function findVisibleSession(
  db: Database,
  actor: Actor,
  externalId: string,
): Promise<SessionRecord | null> {
  return getClient(db).session.findFirst({ where: { AND: [buildVisibleSessionsFilter(actor), { externalId }] } });
}

export async function findVisibleUser(db: Database, actor: Actor, externalId: string): Promise<UserRecord | null> {
  return getClient(db).user.findFirst({ where: { AND: [buildVisibleUsersFilter(actor), { externalId }] } });
}

export async function findVisibleCourse(db: Database, actor: Actor, externalId: string): Promise<CourseRecord | null> {
  return getClient(db).course.findFirst({ where: { AND: [buildVisibleCoursesFilter(actor), { externalId }] } });
}
