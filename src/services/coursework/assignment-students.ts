// Every student of an assignment, whether or not they have begun it.
import { index } from "d3-array";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkLabel, checkLimit, parseIdCursor } from "../../common/validation.js";
import type { AssignmentRecord, SubmissionOutline } from "../../store/coursework-records.js";
import type { UserRecord } from "../../store/records.js";
import { listVisibleMembers, listVisibleSubmissionOutlines } from "../../store/repositories/assignment-students.js";
import type { Page, PageRequest } from "../../store/repositories/pagination.js";
import { insertMissingDrafts } from "../../store/repositories/submissions.js";
import type { App } from "../app.js";
import { type DueStatus, getDueStatus } from "./due-dates.js";

export type WorkState = "NOT_STARTED" | "WRITING" | "REOPENED" | "HANDED_IN";

export interface AssignmentStudent extends DueStatus {
  assignment: AssignmentRecord;
  userId: string;
  userName: string | null;
  state: WorkState;
  hasLink: boolean;
  /** Null if they have been erased, or are no longer a member. */
  user: UserRecord | null;
  /** Null if they have neither a draft nor a submission. */
  work: SubmissionOutline | null;
}

const NAME_COLLATOR = new Intl.Collator("en", { numeric: true });

function getWorkState(work: SubmissionOutline | undefined): WorkState {
  if (work?.submittedAt) return "HANDED_IN";
  if (work?.reopenedAt) return "REOPENED";
  return work && (work.openedAt || work.revision > 0) ? "WRITING" : "NOT_STARTED";
}

/** The course's members and anybody else who has work, as far as the actor may see them, in order of name. */
export async function listAssignmentStudents(
  { db }: App,
  actor: Actor,
  assignment: AssignmentRecord,
): Promise<AssignmentStudent[]> {
  const membersById = index(await listVisibleMembers(db, actor, assignment.courseId), ({ externalId }) => externalId);
  const workByUserId = index(await listVisibleSubmissionOutlines(db, actor, assignment), ({ userId }) => userId);
  const students = [...new Set([...membersById.keys(), ...workByUserId.keys()])].sort().map((userId) => {
    const [user, work] = [membersById.get(userId), workByUserId.get(userId)];
    return {
      assignment,
      userId,
      userName: user?.name ?? work?.userName ?? null,
      state: getWorkState(work),
      hasLink: work?.hasLink ?? false,
      user: user ?? null,
      work: work ?? null,
      ...getDueStatus(assignment, work),
    };
  });
  return students.sort((first, second) =>
    NAME_COLLATOR.compare(first.userName ?? first.userId, second.userName ?? second.userId),
  );
}

/** A cursor is the number of students that precede the next page. */
export function paginateStudents(
  students: readonly AssignmentStudent[],
  { first, after }: PageRequest<never>,
): Page<AssignmentStudent> {
  const offset = after ? parseIdCursor(after) : 0;
  const nodes = students.slice(offset, offset + first);
  const pageInfo = {
    hasNextPage: offset + first < students.length,
    endCursor: nodes.length > 0 ? String(offset + nodes.length) : null,
  };
  return { nodes, totalCount: students.length, pageInfo };
}

/** Returns the students with `userIds`, in order of name. Throws if one of them is not among the assignment's. */
export async function selectAssignmentStudents(
  app: App,
  actor: Actor,
  assignment: AssignmentRecord,
  userIds: readonly string[],
): Promise<AssignmentStudent[]> {
  checkLimit("userIds", userIds.length, LIMITS.pageSize, "IDs");
  const missingIds = new Set(userIds);
  const students = (await listAssignmentStudents(app, actor, assignment)).filter(({ userId }) =>
    missingIds.delete(userId),
  );
  for (const userId of missingIds) {
    checkLabel("The user ID", userId);
    throw new ApiError("NOT_FOUND", `The assignment has no student ${JSON.stringify(userId)}.`);
  }
  return students;
}

/** Like `selectAssignmentStudents`, but first creates an empty draft for each who has none. */
export async function ensureDrafts(
  app: App,
  actor: Actor,
  assignment: AssignmentRecord,
  userIds: readonly string[],
): Promise<(AssignmentStudent & { work: SubmissionOutline })[]> {
  await insertMissingDrafts(app.db, assignment.id, await selectAssignmentStudents(app, actor, assignment, userIds));
  const students = await selectAssignmentStudents(app, actor, assignment, userIds);
  return students.flatMap(({ work, ...student }) => (work ? [{ ...student, work }] : []));
}
