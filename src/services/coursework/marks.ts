import type { Actor } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { checkLabel, checkMultilineText } from "../../common/validation.js";
import type { StudentWork } from "../../protocols/student-pages.js";
import { runTransaction } from "../../store/database/handle.js";
import { CourseworkLoaders } from "../../store/loaders/coursework-loaders.js";
import type { SubmissionWithAssignment } from "../../store/coursework-records.js";
import { getSubmissionWithAssignment, setSubmissionMark } from "../../store/repositories/submissions.js";
import type { App } from "../app.js";
import { enqueueScores } from "../lti/gradebook.js";
import { recordAudit } from "../privacy/audit-log.js";

export interface MarkRequest {
  /** The submission's external ID. */
  id: string;
  mark: number;
  comment: string;
}

/** Throws NOT_FOUND for a draft, and for work that the actor may not see. */
export async function getSubmittedWork({ db }: App, actor: Actor, id: string): Promise<SubmissionWithAssignment> {
  checkLabel("id", id);
  const submission = await new CourseworkLoaders(db, actor).submission.load(id);
  if (!submission) throw createNotFoundError("submission", id);
  return submission;
}

/** Stores the teacher's mark, replacing any earlier one, and queues it for the gradebook. */
export async function markSubmission(
  app: App,
  actor: Actor,
  { id, mark, comment }: MarkRequest,
): Promise<SubmissionWithAssignment> {
  checkMultilineText("The comment", comment);
  const submission = await getSubmittedWork(app, actor, id);
  const { maximumMark, courseId } = submission.assignment;
  if (mark < 0 || mark > maximumMark) {
    throw new ApiError("BAD_USER_INPUT", `The mark is ${mark}; it must be from 0 to ${maximumMark}.`);
  }

  const auditSubject = { userId: submission.userId, sessionId: id, courseId, detail: "mark" };
  return runTransaction(app.db, async (transaction) => {
    await setSubmissionMark(transaction, submission.id, mark, comment);
    await recordAudit(transaction, actor, "DECIDED", auditSubject);
    await enqueueScores(app, transaction, [submission.id]);
    return getSubmissionWithAssignment(transaction, submission.id);
  });
}

export function toStudentMark({
  assignment,
  mark,
  comment,
  submittedAt,
}: SubmissionWithAssignment): StudentWork["mark"] {
  return mark === null || !submittedAt ? null : { value: mark, maximum: assignment.maximumMark, comment };
}
