// The second course of `keywitness demo`, in the middle of a term: its activities, assignments, an appeal and its staff.
import escapeHtml from "escape-html";
import type { Actor } from "../../common/actor.js";
import { simulatedProse } from "../../engine/simulation/index.js";
import type { AssignmentRecord, LaunchSessionRecord } from "../../store/coursework-records.js";
import type { App } from "../app.js";
import { createAssignment, updateAssignment } from "../coursework/assignments.js";
import { extendDueDate } from "../coursework/extensions.js";
import { markSubmission } from "../coursework/marks.js";
import { createAssignmentLinks } from "../coursework/personal-links.js";
import { loadStudentProgress, loadStudentWork, recordConsentChoice, submitDraft } from "../coursework/student-work.js";
import { confirmEnrollment } from "../enrollment/enrollment-activity.js";
import { ingestBatch } from "../ingest/ingest-batch.js";
import { authenticateLaunchSession } from "../lti/launch-sessions.js";
import { sendStudentReply } from "../privacy/student-data.js";
import { reviewSession } from "../review/review-session.js";
import { createStaffInvitation } from "../staff/passwords.js";
import { addStaffMember } from "../staff/staff.js";
import { getDemoStudent, IMPOSTOR_SEED, type Segment, simulateSegment } from "./demo-typing.js";
import { syncRoster } from "./roster.js";

const COURSE_ID = "simulated-seminar";
const STUDENTS = [1, 2, 3, 4, 5, 6, 9, 10];
const MS_PER_DAY = 86_400_000;

/** Paths on the demo's server. */
export interface DemoLinks {
  enrollment: string;
  assignment: string;
  appeal: string;
  staffInvitation: string;
}

interface StudentPage {
  url: string;
  launchSession: LaunchSessionRecord;
  sessionId: string;
}

async function createLink(app: App, actor: Actor, assignment: AssignmentRecord, student: number): Promise<string> {
  return (await createAssignmentLinks(app, actor, assignment.externalId, [getDemoStudent(student).userId]))[0].url;
}

/** Opens the student's link, agrees to be recorded and types `segment`, or declines if its source is null. */
async function writeWork(
  app: App,
  actor: Actor,
  assignment: AssignmentRecord,
  student: number,
  [source, characterCount]: [Segment[0] | null, number],
  isSubmitted = true,
): Promise<StudentPage> {
  const url = await createLink(app, actor, assignment, student);
  const launchSession = await authenticateLaunchSession(app, url.split("#")[1]);
  const { recording } = await loadStudentWork(app, launchSession);
  await recordConsentChoice(app, launchSession, { given: source !== null, noticeVersion: null });
  const seed = 1_000 * assignment.id + student;
  const text = simulatedProse(seed, characterCount);
  if (source !== null)
    await ingestBatch(app, actor, {
      ...recording,
      courseId: COURSE_ID,
      batch: 0,
      ...simulateSegment(source, student, text, seed, 0),
    });
  const html = `<p>${escapeHtml(text).replace(/^[^.]+\./, "<strong>$&</strong>")}</p>`;
  if (isSubmitted) await submitDraft(app, launchSession, { html, editor: "demo", base: 0, revision: 1 });
  else if (assignment.kind === "ENROLLMENT") await loadStudentProgress(app, launchSession);
  return { url, launchSession, sessionId: recording.sessionId };
}

async function seedEnrollmentActivity(app: App, actor: Actor): Promise<string> {
  const settings = {
    kind: "ENROLLMENT",
    title: "Typing enrolment",
    instructions: "Describe a place that you know well, in your own words.",
    maximumMark: 100,
  };
  const activity = await createAssignment(app, actor, COURSE_ID, settings);
  await writeWork(app, actor, activity, 1, [1, 1_100]);
  await writeWork(app, actor, activity, 3, [3, 450], false);
  await writeWork(app, actor, activity, 6, ["touch", 200], false);
  await writeWork(app, actor, activity, 9, [9, 1_100]);
  await confirmEnrollment(app, actor, {
    assignmentId: activity.externalId,
    userIds: [getDemoStudent(9).userId],
    supervised: false,
  });
  return createLink(app, actor, activity, 10);
}

async function seedAssignment(app: App, actor: Actor): Promise<Pick<DemoLinks, "assignment" | "appeal">> {
  const settings = {
    title: "The causes of a war",
    instructions: "Weigh two causes against each other, in about 150 words.",
    maximumMark: 20,
  };
  const assignment = await createAssignment(app, actor, COURSE_ID, settings);
  const honest = await writeWork(app, actor, assignment, 1, [1, 700]);
  const ghostwritten = await writeWork(app, actor, assignment, 2, [IMPOSTOR_SEED + 1, 700]);
  await writeWork(app, actor, assignment, 4, [null, 700]);
  await updateAssignment(app, actor, assignment.externalId, { dueAt: new Date() });
  await writeWork(app, actor, assignment, 6, ["touch", 500]);
  await extendDueDate(app, actor, {
    assignmentId: assignment.externalId,
    userId: getDemoStudent(10).userId,
    dueAt: new Date(Date.now() + 7 * MS_PER_DAY),
  });
  await markSubmission(app, actor, { id: honest.sessionId, mark: 16, comment: "A clear argument." });

  const { sessionId, launchSession, url } = ghostwritten;
  const message = "The typing in this essay is unlike your usual typing. Can you tell me how you wrote it?";
  await reviewSession(app, actor, { sessionId, decision: "FOLLOW_UP", note: "", released: true, message });
  await sendStudentReply(app, launchSession, {
    sessionId,
    text: "I had hurt my wrist, so a friend typed while I dictated.",
  });
  return { assignment: await createLink(app, actor, assignment, 10), appeal: url };
}

/** The students with numbers up to 8 must be enrolled already. */
export async function seedSeminar(app: App, operator: Actor): Promise<DemoLinks> {
  const members = STUDENTS.map((student, index) => ({
    ...getDemoStudent(student),
    groups: [index % 2 === 0 ? "Monday" : "Thursday"],
  }));
  await syncRoster(app, operator, { courseId: COURSE_ID, name: "A simulated seminar", members });
  const role = { kind: "TEACHER", courseId: COURSE_ID } as const;
  const { id, name } = await addStaffMember(app, operator, {
    name: "Teacher (simulated)",
    email: "teacher@example.edu",
    role,
  });
  await addStaffMember(app, operator, {
    name: "Tutor (simulated)",
    email: "tutor@example.edu",
    role: { ...role, groups: ["Monday"] },
  });
  const teacher = { ...operator, id, name };
  const enrollment = await seedEnrollmentActivity(app, teacher);
  const links = await seedAssignment(app, teacher);
  // An open session, for the live view and the playground's subscription.
  const address = { sessionId: "essay-in-progress", userId: getDemoStudent(5).userId, courseId: COURSE_ID, batch: 0 };
  await ingestBatch(app, operator, { ...address, ...simulateSegment(5, 5, simulatedProse(0, 400), 0, 0) });
  return { enrollment, ...links, staffInvitation: (await createStaffInvitation(app, operator, id)).url };
}
