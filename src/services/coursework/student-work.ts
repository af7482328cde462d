// The operations of the writing page. Each requires a student's launch session.
import { z } from "zod";
import { DEFAULT_NOTICE } from "../../common/default-notice.js";
import { ApiError } from "../../common/errors.js";
import { parseOrThrow } from "../../common/validation.js";
import type { StudentProgress, StudentWork } from "../../protocols/student-pages.js";
import type { LaunchSessionRecord, SubmissionWithAssignment } from "../../store/coursework-records.js";
import { runTransaction } from "../../store/database/handle.js";
import { listStudentSessions } from "../../store/repositories/student-data.js";
import {
  decodeSubmissionHtml,
  decodeSubmissionText,
  getSubmissionWithAssignment,
  markDraftOpened,
} from "../../store/repositories/submissions.js";
import type { App } from "../app.js";
import { issueToken } from "../auth/tokens.js";
import { getProgressFraction, updateEnrollmentProgress } from "../enrollment/enrollment-activity.js";
import { enqueueScores } from "../lti/gradebook.js";
import { extendLaunchSession } from "../lti/launch-sessions.js";
import { loadConsentStatus, recordConsent } from "../privacy/consent.js";
import { buildAppeal } from "../review/replies.js";
import { parseDraftSave, storeDraft } from "./drafts.js";
import { getDueStatus } from "./due-dates.js";
import { toStudentMark } from "./marks.js";
import { DEFECT_MESSAGES } from "./student-messages.js";
import { closeSubmissionSession, createWriterActor, findSubmissionSession } from "./submission-sessions.js";

/** The recorder requests a new token when one expires. */
const RECORDER_TOKEN_LIFETIME_SECONDS = 3_600;

const consentChoiceSchema = z.object({ given: z.boolean(), noticeVersion: z.int32().nullable() });

function getSubmissionId({ submissionId }: LaunchSessionRecord): number {
  if (submissionId === null) throw new ApiError("FORBIDDEN", "This launch was not a student's.");
  return submissionId;
}

function loadSubmission(app: App, launchSession: LaunchSessionRecord): Promise<SubmissionWithAssignment> {
  return getSubmissionWithAssignment(app.db, getSubmissionId(launchSession));
}

/** The writing page records only with explicit consent, whatever the institution's lawful basis. */
async function loadStudentConsent(
  app: App,
  { assignment: { institutionId, courseId }, userId }: SubmissionWithAssignment,
): Promise<Pick<StudentWork, "notice" | "consent">> {
  const status = await loadConsentStatus(app, { institutionId, userId, courseId });
  const notice = { version: status.notice?.version ?? null, text: status.notice?.text ?? DEFAULT_NOTICE };
  if (status.state === "WITHDRAWN") return { notice, consent: "REFUSED" };
  return { notice, consent: status.state === "GIVEN" ? "GIVEN" : "UNASKED" };
}

async function closeSessionAndLoadOutcome(
  app: App,
  submission: SubmissionWithAssignment,
): Promise<Pick<StudentWork, "appeal" | "enrollment">> {
  if (!submission.submittedAt || !(await closeSubmissionSession(app, submission)))
    return { appeal: null, enrollment: null };
  const session = (
    await listStudentSessions(app.db, { ...createWriterActor(submission), onlyUser: submission.userId })
  ).at(0);
  return {
    appeal: session ? buildAppeal(session.reviews, session.replies) : null,
    enrollment: session?.enrollment ? { supervised: session.enrollment.supervised } : null,
  };
}

/** For submitted work, this also closes the recording session. */
export async function loadStudentWork(app: App, launchSession: LaunchSessionRecord): Promise<StudentWork> {
  const submission = await loadSubmission(app, launchSession);
  const { assignment, revision, submittedAt, reopenedAt, externalId, userId } = submission;
  if (!submission.openedAt) await markDraftOpened(app.db, submission.id);
  const { dueAt, ...dueFlags } = getDueStatus(assignment, submission);
  return {
    kind: assignment.kind,
    title: assignment.title,
    instructions: assignment.instructions,
    studentName: submission.userName ?? userId,
    text: decodeSubmissionText(submission),
    html: decodeSubmissionHtml(submission),
    revision,
    dueAt: dueAt?.toISOString() ?? null,
    ...dueFlags,
    submittedAt: submittedAt?.toISOString() ?? null,
    reopening: reopenedAt && !submittedAt ? { at: reopenedAt.toISOString(), reason: submission.reopenReason } : null,
    mark: toStudentMark(submission),
    recording: { sessionId: externalId, userId },
    ...(await closeSessionAndLoadOutcome(app, submission)),
    ...(await loadStudentConsent(app, submission)),
  };
}

export async function recordConsentChoice(
  app: App,
  launchSession: LaunchSessionRecord,
  input: unknown,
): Promise<StudentWork> {
  const submission = await loadSubmission(app, launchSession);
  const choice = parseOrThrow(consentChoiceSchema, input, "The choice");
  await recordConsent(app, createWriterActor(submission), { userId: submission.userId, ...choice });
  return loadStudentWork(app, launchSession);
}

export async function issueRecorderToken(app: App, launchSession: LaunchSessionRecord): Promise<{ token: string }> {
  const submission = await loadSubmission(app, launchSession);
  if (submission.submittedAt) throw new ApiError("CONFLICT", "This work has been handed in.");
  const { consent } = await loadStudentConsent(app, submission);
  if (consent !== "GIVEN") throw new ApiError("FORBIDDEN", "You have not agreed to be recorded.");
  return { token: (await issueToken(app, createWriterActor(submission), RECORDER_TOKEN_LIFETIME_SECONDS)).token };
}

/** Only for an enrollment activity: in an assignment, it would tell which ways of typing escape the check. */
export async function loadStudentProgress(app: App, launchSession: LaunchSessionRecord): Promise<StudentProgress> {
  const submission = await loadSubmission(app, launchSession);
  if (submission.assignment.kind !== "ENROLLMENT")
    throw new ApiError("FORBIDDEN", "Only an enrollment activity has progress.");
  const progress = await updateEnrollmentProgress(app, submission, await findSubmissionSession(app, submission));
  return {
    fraction: getProgressFraction(progress),
    problem: progress.latestDefect && DEFECT_MESSAGES[progress.latestDefect],
    isSubmitted: submission.submittedAt !== null,
  };
}

export async function saveDraft(
  app: App,
  launchSession: LaunchSessionRecord,
  input: unknown,
): Promise<{ saved: true }> {
  await storeDraft(app.db, getSubmissionId(launchSession), parseDraftSave(input));
  await extendLaunchSession(app, launchSession);
  return { saved: true };
}

/** Idempotent: a retry with the same text succeeds and changes nothing. */
export async function submitDraft(app: App, launchSession: LaunchSessionRecord, input: unknown): Promise<StudentWork> {
  const submissionId = getSubmissionId(launchSession);
  const save = parseDraftSave(input);
  if (save.text.trim() === "") throw new ApiError("BAD_USER_INPUT", "There is nothing to hand in: the text is empty.");
  await runTransaction(app.db, async (transaction) => {
    const wasStored = await storeDraft(transaction, submissionId, { ...save, submittedAt: new Date() });
    if (wasStored) await enqueueScores(app, transaction, [submissionId]);
  });
  const work = await loadStudentWork(app, launchSession);
  // The teacher's roster shows the stored progress, which lacks the typing since the page last asked for it.
  if (work.kind === "ENROLLMENT") await loadStudentProgress(app, launchSession);
  return work;
}
