// Maps a platform's resource links to assignments.
import type { ResourceLink } from "../../protocols/lti/launch-message.js";
import { runTransaction } from "../../store/database/handle.js";
import type { AssignmentRecord } from "../../store/coursework-records.js";
import {
  attachResourceLink,
  findAssignment,
  findLinkedAssignment,
  getLinkedAssignment,
  insertLinkedAssignment,
  type ResourceLinkKey,
  setLineItem,
} from "../../store/repositories/assignments.js";
import { listUnsentSubmissionIds } from "../../store/repositories/gradebook-scores.js";
import type { App } from "../app.js";
import { enqueueScores } from "./gradebook.js";
import type { VerifiedLaunch } from "./types.js";

/** For a link created without deep linking. The platform scales a mark to its own maximum. */
const DEFAULT_MAXIMUM_MARK = 100;

/**
 * A deep-linked assignment is attached to the first link in its course that refers to it. Any other link that refers
 * to it was copied, alone or with its course, and gets a new assignment with the same title, instructions and maximum.
 */
async function linkAssignment(
  { db }: App,
  key: ResourceLinkKey,
  platformId: number,
  link: ResourceLink,
): Promise<void> {
  const original = link.assignmentId ? await findAssignment(db, key.institutionId, link.assignmentId) : null;
  if (original) await attachResourceLink(db, original.id, key);
  // This inserts nothing if `original` was just attached.
  const wording = original?.deletedAt ? null : original;
  await insertLinkedAssignment(db, {
    ...key,
    platformId,
    kind: original?.kind ?? "WRITING",
    dueAt: null,
    title: wording?.title ?? link.title ?? "Writing",
    instructions: wording?.instructions ?? link.description,
    maximumMark: original?.maximumMark ?? DEFAULT_MAXIMUM_MARK,
  });
}

/** Stores the line item, and queues the scores of earlier submissions that have not been sent. */
async function connectGradebook(
  app: App,
  assignmentId: number,
  platformId: number,
  lineItemUrl: string,
): Promise<void> {
  await runTransaction(app.db, async (transaction) => {
    await setLineItem(transaction, assignmentId, platformId, lineItemUrl);
    await enqueueScores(app, transaction, await listUnsentSubmissionIds(transaction, assignmentId));
  });
}

export function getResourceLinkKey({ institutionId, courseId }: VerifiedLaunch, link: ResourceLink): ResourceLinkKey {
  return { institutionId, courseId, resourceLinkId: link.id };
}

/** Returns the link's assignment. Creates it at the link's first launch, and stores its line item if that changed. */
export async function resolveAssignment(
  app: App,
  launch: VerifiedLaunch,
  link: ResourceLink,
): Promise<AssignmentRecord> {
  const { platform } = launch;
  const key = getResourceLinkKey(launch, link);
  if (!(await findLinkedAssignment(app.db, key))) await linkAssignment(app, key, platform.id, link);
  const assignment = await getLinkedAssignment(app.db, key);
  if (link.lineItemUrl && (link.lineItemUrl !== assignment.lineItemUrl || platform.id !== assignment.platformId)) {
    await connectGradebook(app, assignment.id, platform.id, link.lineItemUrl);
  }
  return assignment;
}
