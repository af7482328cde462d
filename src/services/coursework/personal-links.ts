// Links that identify one student, for courses that have no LTI platform. A link's secret is that of a launch session.
import { type Actor, requireScope } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { runTransaction } from "../../store/database/handle.js";
import { type LaunchGrant, replacePersonalLinks } from "../../store/repositories/launch-sessions.js";
import type { App } from "../app.js";
import { hashSecret } from "../auth/api-keys.js";
import { computeExpiry, type ExpiringLink, generateSecret } from "../auth/secrets.js";
import { recordAudit } from "../privacy/audit-log.js";
import { getUser } from "../queries/lookup.js";
import { ensureDrafts } from "./assignment-students.js";
import { getAssignment } from "./assignments.js";

/** A link to an assignment lasts for a term and its appeals. */
const LIFETIME_DAYS = { WRITE: 180, READ: 30 };

export interface PersonalLink extends ExpiringLink {
  userId: string;
  userName: string | null;
}

type LinkRequest = Extract<LaunchGrant, { purpose: keyof typeof LIFETIME_DAYS }> & {
  userId: string;
  userName: string | null;
};

async function issueLinks(
  app: App,
  actor: Actor,
  courseId: string | null,
  requests: LinkRequest[],
  detail: string,
): Promise<PersonalLink[]> {
  const secrets = requests.map(generateSecret);
  const rows = requests.map((request, index) => ({
    ...request,
    institutionId: actor.institutionId,
    platformId: null,
    courseId,
    frameOrigins: [],
    secretHash: hashSecret(secrets[index]),
    expiresAt: computeExpiry(LIFETIME_DAYS[request.purpose] * 86_400),
  }));
  await runTransaction(app.db, async (transaction) => {
    await replacePersonalLinks(transaction, rows);
    await recordAudit(transaction, actor, "CONFIGURED", ...rows.map(({ userId }) => ({ userId, courseId, detail })));
  });
  // A browser doesn't send the fragment, so the secret is in no log.
  const baseUrl = `${app.settings.publicUrl ?? ""}/student#`;
  return rows.map(({ userId, userName, expiresAt }, index) => ({
    userId,
    userName,
    expiresAt,
    url: baseUrl + secrets[index],
  }));
}

/** Each link replaces the student's earlier one for the assignment. */
export async function createAssignmentLinks(
  app: App,
  actor: Actor,
  assignmentId: string,
  userIds: readonly string[],
): Promise<PersonalLink[]> {
  requireScope(actor, ["READ_TEXT"], "`createAssignmentLinks`");
  const assignment = await getAssignment(app, actor, assignmentId);
  if (assignment.platformId !== null) {
    throw new ApiError(
      "CONFLICT",
      "Students open this assignment from their learning platform, so it has no personal links.",
    );
  }
  const students = await ensureDrafts(app, actor, assignment, userIds);
  const requests = students.map(({ userId, userName, work }) => ({
    purpose: "WRITE" as const,
    submissionId: work.id,
    userId,
    userName,
  }));
  return issueLinks(app, actor, assignment.courseId, requests, `createAssignmentLinks ${assignmentId}`);
}

/** The link shows the student's data within the actor's course, if it has one, and replaces their earlier link to it. */
export async function createStudentLink(app: App, actor: Actor, userId: string): Promise<PersonalLink> {
  requireScope(actor, ["READ_TEXT"], "`createStudentLink`");
  if (actor.onlySession !== null)
    throw new ApiError("FORBIDDEN", "A key that is confined to a session can't create a link to all of a user's data.");
  const { name } = await getUser(app, actor, userId);
  return (
    await issueLinks(app, actor, actor.onlyCourse, [{ purpose: "READ", userId, userName: name }], "createStudentLink")
  )[0];
}
