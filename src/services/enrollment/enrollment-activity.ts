// An assignment whose purpose is to enroll a class: each student's progress, and the teacher's confirmation.
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import type { EnrollmentProgress } from "../../engine/quality/enrollment-fitness.js";
import { MIN_ENROLLED_KEYSTROKE_COUNT, RECOMMENDED_ENROLLED_KEYSTROKE_COUNT } from "../../engine/scoring/parameters.js";
import type { SubmissionOutline } from "../../store/coursework-records.js";
import type { SessionRecord } from "../../store/records.js";
import {
  getSubmissionWithAssignment,
  markDraftSubmitted,
  setEnrollmentProgress,
} from "../../store/repositories/submissions.js";
import type { App } from "../app.js";
import { selectAssignmentStudents } from "../coursework/assignment-students.js";
import { getAssignment } from "../coursework/assignments.js";
import { closeSubmissionSession } from "../coursework/submission-sessions.js";
import { findSession } from "../queries/lookup.js";
import { enrollSession } from "./enroll-session.js";

export type EnrollmentOutcome = "ENROLLED" | "NOTHING_RECORDED" | "TOO_LITTLE_USABLE";

export interface ConfirmationRequest {
  assignmentId: string;
  userIds: readonly string[];
  supervised: boolean;
}

export interface Confirmation {
  userId: string;
  userName: string | null;
  outcome: EnrollmentOutcome;
}

export function getProgressFraction({
  enrollableKeystrokeCount,
}: Pick<EnrollmentProgress, "enrollableKeystrokeCount">): number {
  return Math.min(1, enrollableKeystrokeCount / RECOMMENDED_ENROLLED_KEYSTROKE_COUNT);
}

export function measureEnrollmentProgress(app: App, session: SessionRecord): Promise<EnrollmentProgress> {
  return app.analysis.run("measureEnrollmentProgress", session);
}

/** Stores the result, so that the teacher's roster needs no analysis. `session` is null if nothing was recorded. */
export async function updateEnrollmentProgress(
  app: App,
  work: SubmissionOutline,
  session: SessionRecord | null,
): Promise<EnrollmentProgress> {
  const progress = session
    ? await measureEnrollmentProgress(app, session)
    : { enrollableKeystrokeCount: 0, latestDefect: null };
  const hasChanged =
    progress.enrollableKeystrokeCount !== work.enrollableKeystrokeCount || progress.latestDefect !== work.latestDefect;
  if (hasChanged) await setEnrollmentProgress(app.db, work.id, progress);
  return progress;
}

/** A draft is handed in first, so that no typing from after the confirmation is enrolled. */
async function enrollWork(
  app: App,
  actor: Actor,
  work: SubmissionOutline | null,
  supervised: boolean,
): Promise<EnrollmentOutcome> {
  const session = work && (await findSession(app, actor, work.externalId));
  if (!work || !session) return "NOTHING_RECORDED";
  const { enrollableKeystrokeCount } = await updateEnrollmentProgress(app, work, session);
  if (enrollableKeystrokeCount < MIN_ENROLLED_KEYSTROKE_COUNT) return "TOO_LITTLE_USABLE";
  await markDraftSubmitted(app.db, work.id);
  await closeSubmissionSession(app, await getSubmissionWithAssignment(app.db, work.id));
  await enrollSession(app, actor, work.externalId, supervised);
  return "ENROLLED";
}

/** Idempotent. A student who can't be enrolled is left as they are, and may go on writing. */
export async function confirmEnrollment(
  app: App,
  actor: Actor,
  { assignmentId, userIds, supervised }: ConfirmationRequest,
): Promise<Confirmation[]> {
  const assignment = await getAssignment(app, actor, assignmentId);
  if (assignment.kind !== "ENROLLMENT") throw new ApiError("CONFLICT", "The assignment is not an enrollment activity.");
  const confirmations: Confirmation[] = [];
  for (const { userId, userName, work } of await selectAssignmentStudents(app, actor, assignment, userIds)) {
    confirmations.push({ userId, userName, outcome: await enrollWork(app, actor, work, supervised) });
  }
  return confirmations;
}
