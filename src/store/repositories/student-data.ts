// The reads behind a student's own view of their data. Each is limited to the actor's `onlyUser` and `onlyCourse`.
import type { Actor } from "../../common/actor.js";
import { type Database, getClient } from "../database/client.js";
import type { Prisma } from "../generated/client.js";
import type { AuditRecord } from "../records.js";
import { buildVisibleSessionsFilter } from "./visibility.js";

export type StudentActor = Actor & { onlyUser: string };

const SESSION_DETAILS = {
  course: true,
  enrollment: true,
  reviews: { orderBy: { number: "asc" } },
  replies: { orderBy: { number: "asc" } },
} satisfies Prisma.SessionInclude;

export type StudentSession = Prisma.SessionGetPayload<{ include: typeof SESSION_DETAILS }>;

/** Newest first. */
export function listStudentSessions(db: Database, actor: StudentActor): Promise<StudentSession[]> {
  return getClient(db).session.findMany({
    where: buildVisibleSessionsFilter(actor),
    include: SESSION_DETAILS,
    orderBy: { id: "desc" },
  });
}

export async function listStudentCourses(
  db: Database,
  { institutionId, onlyUser, onlyCourse }: StudentActor,
): Promise<{ id: string; name: string | null; groups: string[] }[]> {
  const memberships = await getClient(db).membership.findMany({
    where: { user: { institutionId, externalId: onlyUser }, course: { externalId: onlyCourse ?? undefined } },
    include: { course: true },
    orderBy: { courseId: "asc" },
  });
  return memberships.map(({ course, groups }) => ({ id: course.externalId, name: course.name, groups }));
}

/** The number and latest time of the audit entries about the student, for each of `actions` that has any. */
export async function summarizeAuditEntries<Action extends AuditRecord["action"]>(
  db: Database,
  { institutionId, onlyUser, onlyCourse }: StudentActor,
  actions: readonly Action[],
): Promise<{ action: Action; count: number; lastAt: Date }[]> {
  const rows = await getClient(db).auditEntry.groupBy({
    by: ["action"],
    where: { institutionId, userId: onlyUser, courseId: onlyCourse ?? undefined, action: { in: [...actions] } },
    _count: true,
    _max: { at: true },
    orderBy: { action: "asc" },
  });
  return rows.map(({ action, _count, _max }) => ({ action: action as Action, count: _count, lastAt: _max.at as Date }));
}
