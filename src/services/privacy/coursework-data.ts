// The coursework in a user's data export, and in the erasure of a user or a course.
import type { Database } from "../../store/database/handle.js";
import { deleteCourseAssignments } from "../../store/repositories/assignments.js";
import { deleteLaunchSessions } from "../../store/repositories/launch-sessions.js";
import {
  decodeSubmissionHtml,
  decodeSubmissionText,
  deleteSubmissions,
  listUserSubmissions,
} from "../../store/repositories/submissions.js";

/** Returns the user's drafts and submissions as JSON-compatible objects. */
export async function exportCoursework(db: Database, institutionId: number, userId: string): Promise<object[]> {
  const submissions = await listUserSubmissions(db, institutionId, userId);
  return submissions.map(({ assignment, ...submission }) => ({
    id: submission.externalId,
    courseId: assignment.courseId,
    assignment: assignment.title,
    userName: submission.userName,
    text: decodeSubmissionText(submission),
    html: decodeSubmissionHtml(submission),
    extendedDueAt: submission.extendedDueAt?.toISOString() ?? null,
    reopenedAt: submission.reopenedAt?.toISOString() ?? null,
    reopenReason: submission.reopenReason,
    submittedAt: submission.submittedAt?.toISOString() ?? null,
    mark: submission.mark,
    maximumMark: assignment.maximumMark,
    comment: submission.comment,
  }));
}

/**
 * Deletes the launch sessions, drafts and submissions of `owner`, and the assignments too if it is a course. Returns
 * the count of drafts and submissions.
 */
export async function eraseCoursework(
  db: Database,
  institutionId: number,
  owner: { userId: string } | { courseId: string },
): Promise<number> {
  await deleteLaunchSessions(db, institutionId, owner);
  const submissionCount = await deleteSubmissions(db, institutionId, owner);
  if (!("userId" in owner)) await deleteCourseAssignments(db, institutionId, owner.courseId);
  return submissionCount;
}
