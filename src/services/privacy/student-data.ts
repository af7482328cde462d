// A student's own view of what is stored about them, and their replies from it.
import { index, sort } from "d3-array";
import { z } from "zod";
import { DEFAULT_NOTICE } from "../../common/default-notice.js";
import { ApiError } from "../../common/errors.js";
import { parseOrThrow } from "../../common/validation.js";
import type { Appeal, StudentData, StudentWorkRecord } from "../../protocols/student-pages.js";
import type { LaunchSessionRecord, SubmissionWithAssignment } from "../../store/coursework-records.js";
import { loadFinalTexts } from "../../store/repositories/final-texts.js";
import {
  listStudentCourses,
  listStudentSessions,
  type StudentActor,
  type StudentSession,
  summarizeAuditEntries,
} from "../../store/repositories/student-data.js";
import { decodeSubmissionText, listUserSubmissions } from "../../store/repositories/submissions.js";
import { listExportableConsentDecisions } from "../../store/repositories/user-exports.js";
import type { App } from "../app.js";
import { toStudentMark } from "../coursework/marks.js";
import { getInstitution } from "../institutions/settings.js";
import { buildAppeal, replyToFinding } from "../review/replies.js";
import { getCurrentNotice } from "./consent.js";

const SHOWN_AUDIT_ACTIONS = ["VIEWED_RESULT", "VIEWED_TEXT", "EXPORTED"] as const;

const replySchema = z.object({ sessionId: z.string(), text: z.string() });

/** A platform has authenticated the student. A personal link is also known to the staff of its course, so it shows only that. */
function createStudentActor({
  purpose,
  institutionId,
  platformId,
  courseId,
  userId,
  userName,
}: LaunchSessionRecord): StudentActor {
  if (purpose !== "WRITE" && purpose !== "READ") throw new ApiError("FORBIDDEN", "This launch was not a student's.");
  const confinement = { onlyCourse: platformId === null ? courseId : null, onlyUser: userId, onlySession: null };
  return { id: userId, name: userName ?? userId, institutionId, scopes: [], ...confinement };
}

function describeRecording(
  session: StudentSession | undefined,
): Pick<StudentWorkRecord, "typing" | "enrollment" | "appeal"> {
  if (!session) return { typing: "NONE", enrollment: null, appeal: buildAppeal([], []) };
  const { enrollment, textDeletedAt, storagePolicy } = session;
  return {
    typing: textDeletedAt || storagePolicy === "SECRET" ? "FRAGMENTS" : "KEYSTROKES",
    enrollment: enrollment && {
      supervised: enrollment.supervised,
      voucherName: enrollment.voucherName,
      vouchedAt: enrollment.vouchedAt.toISOString(),
    },
    appeal: buildAppeal(session.reviews, session.replies),
  };
}

async function listWorkRecords(
  { db }: App,
  actor: StudentActor,
  courseNames: Map<string, string>,
): Promise<StudentWorkRecord[]> {
  const sessions = await listStudentSessions(db, actor);
  const finalTexts = await loadFinalTexts(db, sessions);
  const submissions = (await listUserSubmissions(db, actor.institutionId, actor.onlyUser)).filter(
    ({ assignment, openedAt, revision }) =>
      (actor.onlyCourse ?? assignment.courseId) === assignment.courseId && (openedAt || revision > 0),
  );
  const sessionsById = index(sessions, ({ externalId }) => externalId);
  const describeSubmission = (submission: SubmissionWithAssignment): StudentWorkRecord => ({
    id: submission.externalId,
    title: submission.assignment.title,
    courseName: courseNames.get(submission.assignment.courseId) ?? null,
    startedAt: submission.openedAt?.toISOString() ?? null,
    submittedAt: submission.submittedAt?.toISOString() ?? null,
    text: submission.submittedAt && decodeSubmissionText(submission),
    mark: toStudentMark(submission),
    ...describeRecording(sessionsById.get(submission.externalId)),
  });
  const submissionIds = new Set(submissions.map(({ externalId }) => externalId));
  const otherRecords = sessions
    .map((session, sessionIndex) => ({
      id: session.externalId,
      title: session.title,
      courseName: session.course && (session.course.name ?? session.course.externalId),
      startedAt: session.createdAt.toISOString(),
      submittedAt: session.closedAt?.toISOString() ?? null,
      text: finalTexts[sessionIndex]?.finalText ?? null,
      mark: null,
      ...describeRecording(session),
    }))
    .filter(({ id }) => !submissionIds.has(id));
  return sort([...submissions.map(describeSubmission), ...otherRecords], ({ startedAt }) => startedAt ?? "").reverse();
}

export async function loadStudentData(app: App, launchSession: LaunchSessionRecord): Promise<StudentData> {
  const actor = createStudentActor(launchSession);
  const { institutionId, onlyUser, onlyCourse } = actor;
  const { retentionDays, enrolledRetentionDays } = await getInstitution(app, actor);
  const courses = (await listStudentCourses(app.db, actor)).map(({ id, name, groups }) => ({
    id,
    name: name ?? id,
    groups,
  }));
  const decisions = await listExportableConsentDecisions(app.db, institutionId, onlyUser);
  const accesses = await summarizeAuditEntries(app.db, actor, SHOWN_AUDIT_ACTIONS);
  return {
    userId: onlyUser,
    name: launchSession.userName,
    includesAllCourses: onlyCourse === null,
    courses: courses.map(({ name, groups }) => ({ name, groups })),
    retentionDays,
    enrolledRetentionDays,
    notice: (await getCurrentNotice(app, institutionId))?.text ?? DEFAULT_NOTICE,
    consentHistory: decisions
      .filter(({ courseId }) => onlyCourse === null || (courseId ?? onlyCourse) === onlyCourse)
      .map(({ given, decidedAt }) => ({ given, decidedAt: decidedAt.toISOString() })),
    work: await listWorkRecords(app, actor, new Map(courses.map(({ id, name }) => [id, name]))),
    accesses: accesses.map(({ lastAt, ...access }) => ({ ...access, lastAt: lastAt.toISOString() })),
  };
}

export async function sendStudentReply(app: App, launchSession: LaunchSessionRecord, input: unknown): Promise<Appeal> {
  const actor = createStudentActor(launchSession);
  const { sessionId, text } = parseOrThrow(replySchema, input, "The reply");
  await replyToFinding(app, actor, sessionId, text);
  return describeRecording((await listStudentSessions(app.db, { ...actor, onlySession: sessionId })).at(0)).appeal;
}
