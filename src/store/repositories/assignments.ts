import { type Database, getClient } from "../database/client.js";
import type { AssignmentRecord } from "../coursework-records.js";

/** Identifies at most one assignment. */
export interface ResourceLinkKey {
  institutionId: number;
  courseId: string;
  resourceLinkId: string;
}

export type AssignmentSettings = Pick<AssignmentRecord, "title" | "instructions" | "maximumMark" | "dueAt">;

type NewAssignment = AssignmentSettings & Pick<AssignmentRecord, "institutionId" | "platformId" | "courseId" | "kind">;

/** Inserts an assignment that has no resource link yet. */
export function insertAssignment(db: Database, assignment: NewAssignment): Promise<AssignmentRecord> {
  return getClient(db).assignment.create({ data: assignment });
}

/** Does nothing if the resource link has an assignment. */
export async function insertLinkedAssignment(db: Database, assignment: NewAssignment & ResourceLinkKey): Promise<void> {
  await getClient(db).assignment.createMany({ data: assignment, skipDuplicates: true });
}

/** The result may have `deletedAt`. */
export function findAssignment(
  db: Database,
  institutionId: number,
  externalId: string,
): Promise<AssignmentRecord | null> {
  return getClient(db).assignment.findFirst({ where: { institutionId, externalId } });
}

export function findLinkedAssignment(db: Database, key: ResourceLinkKey): Promise<AssignmentRecord | null> {
  return getClient(db).assignment.findFirst({ where: key });
}

export function getLinkedAssignment(db: Database, key: ResourceLinkKey): Promise<AssignmentRecord> {
  return getClient(db).assignment.findFirstOrThrow({ where: key });
}

/** Does nothing if the assignment has a resource link or belongs to another course. */
export async function attachResourceLink(db: Database, id: number, key: ResourceLinkKey): Promise<void> {
  const { courseId, resourceLinkId } = key;
  const where = { id, courseId, resourceLinkId: null, platformId: { not: null } };
  await getClient(db).assignment.updateMany({ where, data: { resourceLinkId } });
}

export async function setLineItem(db: Database, id: number, platformId: number, lineItemUrl: string): Promise<void> {
  await getClient(db).assignment.update({ where: { id }, data: { platformId, lineItemUrl } });
}

export async function deleteCourseAssignments(db: Database, institutionId: number, courseId: string): Promise<void> {
  await getClient(db).assignment.deleteMany({ where: { institutionId, courseId } });
}

/** Leaves undefined settings unchanged. A new title is copied to the sessions of the assignment's submissions. */
export async function applyAssignmentChanges(
  transaction: Database,
  id: number,
  changes: Partial<AssignmentSettings>,
): Promise<AssignmentRecord> {
  const assignment = await getClient(transaction).assignment.update({ where: { id }, data: changes });
  await getClient(transaction).$executeRaw`
    UPDATE "Session" SET title = ${assignment.title}
    WHERE "institutionId" = ${assignment.institutionId} AND title IS DISTINCT FROM ${assignment.title}
      AND "externalId" IN (SELECT "externalId" FROM "LtiSubmission" WHERE "assignmentId" = ${id})`;
  return assignment;
}

export function countMarkedSubmissions(db: Database, assignmentId: number): Promise<number> {
  return getClient(db).submission.count({ where: { assignmentId, mark: { not: null } } });
}

/** Counts the sessions of the assignment's submissions whose decision in force is REFERRED. */
export async function countReferredSessions(db: Database, { id, institutionId }: AssignmentRecord): Promise<number> {
  const [{ count }] = await getClient(db).$queryRaw<{ count: number }[]>`
    SELECT count(*)::int AS count FROM "LtiSubmission" w
    JOIN "Session" s ON s."institutionId" = ${institutionId} AND s."externalId" = w."externalId"
    WHERE w."assignmentId" = ${id}
      AND (SELECT decision FROM "Review" WHERE "sessionId" = s.id ORDER BY number DESC LIMIT 1) = 'REFERRED'`;
  return count;
}

/** Deletes the assignment's wording, its submissions and their recorder tokens. Returns the submissions' external IDs. */
export async function markAssignmentDeleted(
  transaction: Database,
  { id, institutionId }: AssignmentRecord,
): Promise<string[]> {
  const client = getClient(transaction);
  await client.assignment.updateMany({ where: { id }, data: { title: "", instructions: "", deletedAt: new Date() } });
  const submissions = await client.$queryRaw<{ externalId: string }[]>`
    DELETE FROM "LtiSubmission" WHERE "assignmentId" = ${id} RETURNING "externalId"`;
  const externalIds = submissions.map(({ externalId }) => externalId);
  await client.apiKey.deleteMany({ where: { institutionId, onlySession: { in: externalIds } } });
  return externalIds;
}
