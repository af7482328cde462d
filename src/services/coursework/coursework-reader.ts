import { group } from "d3-array";
import DataLoader from "dataloader";
import type { Actor } from "../../common/actor.js";
import { checkLabel } from "../../common/validation.js";
import type { AssignmentRecord, SubmissionWithAssignment } from "../../store/coursework-records.js";
import { CourseworkLoaders } from "../../store/loaders/coursework-loaders.js";
import { type ConsentState, loadConsentStates } from "../../store/repositories/consents.js";
import {
  decodeSubmissionHtml,
  decodeSubmissionText,
  type SubmissionContent,
} from "../../store/repositories/submissions.js";
import type { App } from "../app.js";
import { recordAudit } from "../privacy/audit-log.js";
import { type AssignmentStudent, listAssignmentStudents } from "./assignment-students.js";

export type {
  AssignmentKind,
  AssignmentRecord,
  GradebookState,
  SubmissionWithAssignment,
} from "../../store/coursework-records.js";

/** One request's reads of coursework: batched, and limited to what its actor may see. */
export class CourseworkReader {
  readonly loaders: CourseworkLoaders;

  readonly consentState = new DataLoader<AssignmentStudent, ConsentState>(async (students) => {
    const statesByStudent = new Map<AssignmentStudent, ConsentState>();
    for (const [courseId, members] of group(students, ({ assignment }) => assignment.courseId)) {
      const states = await loadConsentStates(
        this.app.db,
        this.actor.institutionId,
        courseId,
        members.map(({ userId }) => userId),
      );
      members.forEach((member, index) => statesByStudent.set(member, states[index]));
    }
    return students.map((student) => statesByStudent.get(student) ?? "NONE");
  });

  private readonly auditedContents = new DataLoader<SubmissionWithAssignment, SubmissionContent>(
    async (submissions) => {
      const auditSubjects = submissions.map(({ userId, externalId, assignment }) => ({
        userId,
        sessionId: externalId,
        courseId: assignment.courseId,
        detail: "submission",
      }));
      await recordAudit(this.app.db, this.actor, "VIEWED_TEXT", ...auditSubjects);
      return submissions.map((submission) => ({
        text: decodeSubmissionText(submission),
        html: decodeSubmissionHtml(submission),
      }));
    },
  );

  /** Aliases of one assignment's `students` share one read. */
  private readonly studentsByAssignment = new WeakMap<AssignmentRecord, Promise<AssignmentStudent[]>>();

  constructor(
    private readonly app: App,
    private readonly actor: Actor,
  ) {
    this.loaders = new CourseworkLoaders(app.db, actor);
  }

  async findSubmission(id: string): Promise<SubmissionWithAssignment | null> {
    checkLabel("id", id);
    return this.loaders.submission.load(id);
  }

  listStudents(assignment: AssignmentRecord): Promise<AssignmentStudent[]> {
    const students =
      this.studentsByAssignment.get(assignment) ?? listAssignmentStudents(this.app, this.actor, assignment);
    this.studentsByAssignment.set(assignment, students);
    return students;
  }

  /** Resolves only after the access is recorded in the audit log. */
  loadContent(submission: SubmissionWithAssignment): Promise<SubmissionContent> {
    return this.auditedContents.load(submission);
  }
}
