import { type Database, getClient } from "../database/client.js";
import type { SubmissionRecord, SubmissionWithAssignment } from "../coursework-records.js";
import type { SessionRecord } from "../records.js";

export const WITH_ASSIGNMENT = { assignment: true } as const;

export interface SubmissionContent {
  text: string;
  /** Null for plain text. */
  html: string | null;
}

export interface ContentUpdate extends SubmissionContent {
  editorId: string;
  /** The revision that the editor loaded. */
  baseRevision: number;
  revision: number;
  /** If given, the draft is also submitted. */
  submittedAt?: Date;
}

export function decodeSubmissionText({ content }: Pick<SubmissionRecord, "content">): string {
  return Buffer.from(content).toString();
}

export function decodeSubmissionHtml({ html }: Pick<SubmissionRecord, "html">): string | null {
  return html && Buffer.from(html).toString();
}

export function encodeSubmissionText(text: string): SubmissionRecord["content"] {
  return new TextEncoder().encode(text);
}

/** Creates an empty draft for each user who has none for the assignment. */
export async function insertMissingDrafts(
  db: Database,
  assignmentId: number,
  users: readonly Pick<SubmissionRecord, "userId" | "userName">[],
): Promise<void> {
  const data = users.map(({ userId, userName }) => ({
    assignmentId,
    userId,
    userName,
    subject: "",
    content: new Uint8Array(),
  }));
  await getClient(db).submission.createMany({ data, skipDuplicates: true });
}

/** Creates an empty draft if the user has none for the assignment. A non-null `userName` replaces the stored one. */
export async function findOrCreateSubmission(
  db: Database,
  submission: Pick<SubmissionRecord, "assignmentId" | "userId" | "userName" | "subject">,
): Promise<SubmissionRecord> {
  const { assignmentId, userId, userName, subject } = submission;
  await insertMissingDrafts(db, assignmentId, [submission]);
  return getClient(db).submission.update({
    where: { assignmentId_userId: { assignmentId, userId } },
    data: { subject, userName: userName ?? undefined },
  });
}

/** Does nothing if the draft has been opened or saved before. */
export async function markDraftOpened(db: Database, id: number): Promise<void> {
  await getClient(db).submission.updateMany({
    where: { id, openedAt: null, revision: 0 },
    data: { openedAt: new Date() },
  });
}

export function getSubmission(db: Database, id: number): Promise<SubmissionRecord> {
  return getClient(db).submission.findUniqueOrThrow({ where: { id } });
}

export function getSubmissionWithAssignment(db: Database, id: number): Promise<SubmissionWithAssignment> {
  return getClient(db).submission.findUniqueOrThrow({ where: { id }, include: WITH_ASSIGNMENT });
}

/**
 * For each session, whether it records work on the writing page that has not been submitted. If the submission has been
 * erased, an open session counts as a draft.
 */
export async function detectDrafts(db: Database, sessions: readonly SessionRecord[]): Promise<boolean[]> {
  const externalIds = sessions.filter(({ requiresConsent }) => requiresConsent).map(({ externalId }) => externalId);
  if (externalIds.length === 0) return sessions.map(() => false);
  const submissions = await getClient(db).submission.findMany({
    where: { externalId: { in: externalIds } },
    select: { externalId: true, submittedAt: true },
  });
  const submissionsById = new Map(submissions.map((submission) => [submission.externalId, submission]));
  return sessions.map(({ requiresConsent, externalId, closedAt }) => {
    const submission = submissionsById.get(externalId);
    return requiresConsent && (submission ? submission.submittedAt : closedAt) === null;
  });
}

/** Includes drafts. */
export function listUserSubmissions(
  db: Database,
  institutionId: number,
  userId: string,
): Promise<SubmissionWithAssignment[]> {
  return getClient(db).submission.findMany({
    where: { userId, assignment: { institutionId } },
    include: WITH_ASSIGNMENT,
    orderBy: { id: "asc" },
  });
}

/**
 * Applies `update` only to an unsubmitted draft with a lower revision, which must either still be at `baseRevision`
 * or have been saved last by `editorId`. Returns whether it was applied.
 */
export async function updateDraftContent(db: Database, id: number, update: ContentUpdate): Promise<boolean> {
  const { text, html, editorId, baseRevision, revision, submittedAt } = update;
  const { count } = await getClient(db).submission.updateMany({
    where: { id, submittedAt: null, revision: { lt: revision }, OR: [{ revision: baseRevision }, { editorId }] },
    data: {
      content: encodeSubmissionText(text),
      html: html === null ? null : encodeSubmissionText(html),
      editorId,
      revision,
      submittedAt,
    },
  });
  return count > 0;
}

export async function setSubmissionMark(db: Database, id: number, mark: number, comment: string): Promise<void> {
  await getClient(db).submission.update({ where: { id }, data: { mark, comment } });
}

export async function setExtendedDueDate(
  db: Database,
  assignmentId: number,
  userId: string,
  extendedDueAt: Date | null,
): Promise<void> {
  await getClient(db).submission.updateMany({ where: { assignmentId, userId }, data: { extendedDueAt } });
}

export async function setEnrollmentProgress(
  db: Database,
  id: number,
  progress: Pick<SubmissionRecord, "enrollableKeystrokeCount" | "latestDefect">,
): Promise<void> {
  await getClient(db).submission.updateMany({ where: { id }, data: progress });
}

/** Submits the draft as it was last saved. Does nothing if it has been submitted. */
export async function markDraftSubmitted(db: Database, id: number): Promise<void> {
  await getClient(db).submission.updateMany({ where: { id, submittedAt: null }, data: { submittedAt: new Date() } });
}

/** Makes submitted work a draft again. Its new revision makes a save from any page that is still open a conflict. */
export async function markSubmissionReopened(
  db: Database,
  id: number,
  details: Pick<SubmissionRecord, "reopenReason" | "isEarlierTypingMissing">,
): Promise<void> {
  await getClient(db).submission.updateMany({
    where: { id, submittedAt: { not: null } },
    data: { ...details, submittedAt: null, reopenedAt: new Date(), editorId: "", revision: { increment: 1 } },
  });
}

/** Deletes the submissions and drafts of one user or one course, given by external ID. Returns their count. */
export async function deleteSubmissions(
  db: Database,
  institutionId: number,
  owner: { userId: string } | { courseId: string },
): Promise<number> {
  const where =
    "userId" in owner
      ? { userId: owner.userId, assignment: { institutionId } }
      : { assignment: { institutionId, courseId: owner.courseId } };
  return (await getClient(db).submission.deleteMany({ where })).count;
}
