// The reads behind an assignment's list of students.
import type { Actor } from "../../common/actor.js";
import type { AssignmentRecord, SubmissionOutline } from "../coursework-records.js";
import { type Database, getClient } from "../database/client.js";
import type { UserRecord } from "../records.js";
import { buildVisibleSubmissionsFilter, buildVisibleUsersFilter } from "./visibility.js";

/** `courseId` is an external ID. */
export function listVisibleMembers(db: Database, actor: Actor, courseId: string): Promise<UserRecord[]> {
  const isMember = { memberships: { some: { course: { externalId: courseId } } } };
  return getClient(db).user.findMany({ where: { AND: [buildVisibleUsersFilter(actor), isMember] } });
}

/** Includes drafts. `hasLink` is true if the student has a personal link that has not expired. */
export async function listVisibleSubmissionOutlines(
  db: Database,
  actor: Actor,
  { id }: AssignmentRecord,
): Promise<(SubmissionOutline & { hasLink: boolean })[]> {
  const submissions = await getClient(db).submission.findMany({
    where: { assignmentId: id, AND: await buildVisibleSubmissionsFilter(db, actor) },
    omit: { content: true, html: true },
  });
  const links = await getClient(db).launchSession.findMany({
    where: { platformId: null, submission: { assignmentId: id }, expiresAt: { gt: new Date() } },
    select: { submissionId: true },
  });
  const linkedIds = new Set(links.map(({ submissionId }) => submissionId));
  return submissions.map((submission) => ({ ...submission, hasLink: linkedIds.has(submission.id) }));
}
