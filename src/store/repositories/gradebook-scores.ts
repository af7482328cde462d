// The delivery state of each submission's score.
import { type Database, getClient } from "../database/client.js";
import type { SubmissionRecord, SubmissionWithPlatform } from "../coursework-records.js";

export type DeliveryOutcome =
  { gradebookState: "SENT"; gradebookError: null } | { gradebookState: "FAILED"; gradebookError: string };

/**
 * Sets the state to PENDING for those of `submissionIds` whose assignment has a line item, and returns their IDs.
 * The score's timestamp advances by at least one second, because Moodle compares whole seconds.
 */
export async function markScoresPending(db: Database, submissionIds: readonly number[]): Promise<number[]> {
  const rows = await getClient(db).$queryRaw<{ id: number }[]>`
    UPDATE "LtiSubmission" s
    SET gradebook = 'PENDING', "gradebookError" = NULL, "scoredAt" = greatest(now(), s."scoredAt" + interval '1 second')
    FROM "LtiAssignment" a
    WHERE a.id = s."assignmentId" AND a."lineItemUrl" IS NOT NULL AND s.id = ANY(${submissionIds}::int[])
    RETURNING s.id`;
  return rows.map(({ id }) => id);
}

export async function listPendingSubmissionIds(db: Database): Promise<number[]> {
  const where = { gradebookState: "PENDING" } as const;
  return (await getClient(db).submission.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

/** Excludes drafts. */
export async function listUnsentSubmissionIds(db: Database, assignmentId: number): Promise<number[]> {
  const where = { assignmentId, submittedAt: { not: null }, gradebookState: { not: "SENT" } } as const;
  return (await getClient(db).submission.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

export function findSubmissionWithPlatform(db: Database, id: number): Promise<SubmissionWithPlatform | null> {
  const include = { assignment: { include: { platform: true } } };
  return getClient(db).submission.findUnique({ where: { id }, include });
}

/** Does nothing if the score was sent or a later one was queued since `submission` was read. */
export async function recordScoreDelivery(
  db: Database,
  { id, scoreTimestamp }: SubmissionRecord,
  outcome: DeliveryOutcome,
): Promise<void> {
  const where = { id, scoreTimestamp, gradebookState: { not: "SENT" } } as const;
  await getClient(db).submission.updateMany({ where, data: outcome });
}
