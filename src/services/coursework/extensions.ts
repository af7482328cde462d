// Giving one student more time: a later due date, or their submitted work back as a draft.
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { checkMultilineText } from "../../common/validation.js";
import { runTransaction } from "../../store/database/handle.js";
import { markSubmissionReopened, setExtendedDueDate } from "../../store/repositories/submissions.js";
import type { App } from "../app.js";
import { recordAudit } from "../privacy/audit-log.js";
import { type AssignmentStudent, ensureDrafts, selectAssignmentStudents } from "./assignment-students.js";
import { getAssignment } from "./assignments.js";
import { getSubmittedWork } from "./marks.js";
import { closeSubmissionSession } from "./submission-sessions.js";

/** A null `dueAt` removes the extension. */
export async function extendDueDate(
  app: App,
  actor: Actor,
  { assignmentId, userId, dueAt = null }: { assignmentId: string; userId: string; dueAt?: Date | null },
): Promise<AssignmentStudent> {
  const assignment = await getAssignment(app, actor, assignmentId);
  if (dueAt && !assignment.dueAt) throw new ApiError("CONFLICT", "The assignment has no due date to extend.");
  if (dueAt && assignment.dueAt && dueAt <= assignment.dueAt) {
    throw new ApiError(
      "BAD_USER_INPUT",
      `An extension must be later than the assignment's due date, ${assignment.dueAt.toISOString()}.`,
    );
  }
  await ensureDrafts(app, actor, assignment, [userId]);
  await runTransaction(app.db, async (transaction) => {
    await setExtendedDueDate(transaction, assignment.id, userId, dueAt);
    await recordAudit(transaction, actor, "CONFIGURED", {
      userId,
      courseId: assignment.courseId,
      detail: `extendDueDate ${assignmentId}`,
    });
  });
  return (await selectAssignmentStudents(app, actor, assignment, [userId]))[0];
}

/** The next hand-in is a new version of the same session, so the earlier text and its result are kept. */
export async function reopenSubmission(
  app: App,
  actor: Actor,
  id: string,
  reopenReason: string,
): Promise<AssignmentStudent> {
  checkMultilineText("reason", reopenReason);
  const submission = await getSubmittedWork(app, actor, id);
  const { assignment, userId } = submission;
  const session = await closeSubmissionSession(app, submission);
  if (session && session.storagePolicy !== "EVENTS") {
    throw new ApiError(
      "CONFLICT",
      "This work was recorded in no-text mode, so it can't be reopened. Set a new assignment instead.",
    );
  }
  await runTransaction(app.db, async (transaction) => {
    await markSubmissionReopened(transaction, submission.id, {
      reopenReason,
      isEarlierTypingMissing: session === null,
    });
    await recordAudit(transaction, actor, "CONFIGURED", {
      userId,
      sessionId: id,
      courseId: assignment.courseId,
      detail: "reopenSubmission",
    });
  });
  return (await selectAssignmentStudents(app, actor, assignment, [userId]))[0];
}
