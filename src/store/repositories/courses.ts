import { type Database, getClient } from "../database/client.js";
import type { CourseRecord } from "../records.js";

export type CourseKey = Pick<CourseRecord, "institutionId" | "externalId">;

export function findCourseById(db: Database, id: number): Promise<CourseRecord | null> {
  return getClient(db).course.findUnique({ where: { id } });
}

/** Returns the course's ID. Concurrent calls with the same `key` create one course. */
export async function findOrCreateCourse(db: Database, key: CourseKey): Promise<number> {
  await getClient(db).course.createMany({ data: key, skipDuplicates: true });
  return (await getClient(db).course.findUniqueOrThrow({ where: { institutionId_externalId: key } })).id;
}

/** Leaves undefined fields unchanged. Throws if the course doesn't exist. */
export function updateCourse(
  db: Database,
  id: number,
  changes: Partial<Pick<CourseRecord, "name" | "autoEnroll">>,
): Promise<CourseRecord> {
  return getClient(db).course.update({ where: { id }, data: changes });
}

/** Does nothing if the course doesn't exist. */
export async function setCourseName(db: Database, id: number, name: string): Promise<void> {
  await getClient(db).course.updateMany({ where: { id }, data: { name } });
}

/** Does nothing if the user is already a member. */
export async function addCourseMember(db: Database, courseId: number, userId: number): Promise<void> {
  await getClient(db).membership.createMany({ data: { courseId, userId }, skipDuplicates: true });
}
