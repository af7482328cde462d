// Creating, changing and deleting assignments.
import { z } from "zod";
import { type Actor, requireWholeCourse } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { checkLabel, multilineTextSchema, parseOrThrow } from "../../common/validation.js";
import { ltiIdSchema } from "../../protocols/lti/schemas.js";
import type { AssignmentRecord } from "../../store/coursework-records.js";
import { runTransaction } from "../../store/database/handle.js";
import {
  applyAssignmentChanges,
  countMarkedSubmissions,
  countReferredSessions,
  findAssignment,
  insertAssignment,
} from "../../store/repositories/assignments.js";
import type { App } from "../app.js";
import { recordAudit } from "../privacy/audit-log.js";
import { type ErasureSummary, eraseAssignment } from "../privacy/erasure.js";
import { findCourse, getCourse } from "../queries/lookup.js";

export const dueDateSchema = z
  .union([z.date(), z.iso.datetime({ offset: true }).transform((text) => new Date(text))])
  .nullable();

const settingsSchema = z.object({
  title: z.string().trim().pipe(ltiIdSchema),
  instructions: multilineTextSchema,
  maximumMark: z.number().positive(),
  dueAt: dueDateSchema,
});

const newAssignmentSchema = settingsSchema.extend({
  kind: z.enum(["WRITING", "ENROLLMENT"]).default("WRITING"),
  dueAt: dueDateSchema.default(null),
});

/** Returns null unless the actor may see the assignment's course. */
export async function findVisibleAssignment(app: App, actor: Actor, id: string): Promise<AssignmentRecord | null> {
  checkLabel("The assignment's ID", id);
  const assignment = await findAssignment(app.db, actor.institutionId, id);
  return assignment && !assignment.deletedAt && (await findCourse(app, actor, assignment.courseId)) ? assignment : null;
}

export async function getAssignment(app: App, actor: Actor, id: string): Promise<AssignmentRecord> {
  const assignment = await findVisibleAssignment(app, actor, id);
  if (!assignment) throw createNotFoundError("assignment", id);
  return assignment;
}

/** Without `platformId`, students open the assignment by personal links. */
export async function createAssignment(
  app: App,
  actor: Actor,
  courseId: string,
  input: unknown,
  platformId: number | null = null,
): Promise<AssignmentRecord> {
  requireWholeCourse(actor, "Creating an assignment");
  const settings = parseOrThrow(newAssignmentSchema, input, "The assignment");
  await getCourse(app, actor, courseId);
  return runTransaction(app.db, async (transaction) => {
    const assignment = await insertAssignment(transaction, {
      ...settings,
      institutionId: actor.institutionId,
      platformId,
      courseId,
    });
    await recordAudit(transaction, actor, "CONFIGURED", {
      courseId,
      detail: `createAssignment ${assignment.externalId}`,
    });
    return assignment;
  });
}

export async function updateAssignment(app: App, actor: Actor, id: string, input: unknown): Promise<AssignmentRecord> {
  requireWholeCourse(actor, "Changing an assignment");
  const changes = parseOrThrow(settingsSchema.partial(), input, "The change");
  const assignment = await getAssignment(app, actor, id);
  const changesMaximum = (changes.maximumMark ?? assignment.maximumMark) !== assignment.maximumMark;
  if (changesMaximum && (await countMarkedSubmissions(app.db, assignment.id)) > 0) {
    throw new ApiError(
      "CONFLICT",
      `Some work is already marked out of ${assignment.maximumMark}, so the maximum mark can't change.`,
    );
  }
  return runTransaction(app.db, async (transaction) => {
    await recordAudit(transaction, actor, "CONFIGURED", {
      courseId: assignment.courseId,
      detail: `updateAssignment ${id}`,
    });
    return applyAssignmentChanges(transaction, assignment.id, changes);
  });
}

/** A referred case keeps its evidence: the decision must be withdrawn or superseded first. */
export async function deleteAssignment(app: App, actor: Actor, id: string): Promise<ErasureSummary> {
  requireWholeCourse(actor, "Deleting an assignment");
  const assignment = await getAssignment(app, actor, id);
  const referredCount = await countReferredSessions(app.db, assignment);
  if (referredCount > 0) {
    throw new ApiError(
      "CONFLICT",
      `The assignment can't be deleted while any of its work is referred onwards. That is the decision on ${referredCount}.`,
    );
  }
  return eraseAssignment(app, actor, id);
}
