// The second step of a launch: verifies the platform's ID token and creates a launch session for the user's role.
import { ApiError } from "../../common/errors.js";
import { verifyIdToken } from "../../protocols/lti/id-token.js";
import { type DeepLinkingSettings, parseLaunchMessage, type ResourceLink } from "../../protocols/lti/launch-message.js";
import { hasRole } from "../../protocols/lti/roles.js";
import type { LoginStateRecord } from "../../store/lti-records.js";
import { findLinkedAssignment } from "../../store/repositories/assignments.js";
import { addCourseMember, findOrCreateCourse, setCourseName } from "../../store/repositories/courses.js";
import { setLastLaunchTime } from "../../store/repositories/lti-platforms.js";
import { findOrCreateSubmission } from "../../store/repositories/submissions.js";
import { findOrCreateUser, setUserName } from "../../store/repositories/users.js";
import type { App } from "../app.js";
import { createLaunchSession, type LaunchCredential } from "./launch-sessions.js";
import { consumeLoginState } from "./login.js";
import { getResourceLinkKey, resolveAssignment } from "./resource-links.js";
import { refreshRoster } from "./roster.js";
import type { VerifiedLaunch } from "./types.js";

/** The launches of a whole class then update the platform's row only once. */
const LAUNCH_TIME_RESOLUTION_MS = 60_000;

export async function completeLaunch(
  app: App,
  login: LoginStateRecord,
  proof: string | undefined,
  idToken: string,
): Promise<LaunchCredential> {
  await consumeLoginState(app, login, proof);
  const claims = await verifyIdToken(app, login, idToken);
  const { platform } = login;
  const launch = { ...parseLaunchMessage(platform, claims), platform, institutionId: platform.institutionId };
  if (Date.now() - (platform.lastLaunchAt?.getTime() ?? 0) > LAUNCH_TIME_RESOLUTION_MS)
    await setLastLaunchTime(app.db, platform.id);
  const { roles, target } = launch;
  if (target.kind === "deepLinking") return launchDeepLinking(app, launch, target.settings);
  // A user with both roles launches as a student, since the review UI would show them their own scores.
  if (hasRole(roles, "Learner")) return launchAsStudent(app, launch, target);
  if (hasRole(roles, "Instructor")) return launchAsInstructor(app, launch, target);
  throw new ApiError("FORBIDDEN", "Only the students and instructors of this course can open this.");
}

async function launchDeepLinking(
  app: App,
  launch: VerifiedLaunch,
  deepLinkingSettings: DeepLinkingSettings,
): Promise<LaunchCredential> {
  if (!hasRole(launch.roles, "Instructor") && !hasRole(launch.roles, "ContentDeveloper")) {
    throw new ApiError("FORBIDDEN", "Only the instructors and designers of this course can make an assignment.");
  }
  await upsertCourse(app, launch);
  return createLaunchSession(app, launch, { purpose: "CREATE", deepLinkingSettings });
}

async function launchAsStudent(app: App, launch: VerifiedLaunch, link: ResourceLink): Promise<LaunchCredential> {
  const { userId, userName, subject } = launch;
  await upsertStudent(app, launch);
  const assignment = await resolveAssignment(app, launch, link);
  if (assignment.deletedAt) throw new ApiError("NOT_FOUND", "Your teacher has deleted this assignment.");
  const submission = await findOrCreateSubmission(app.db, { assignmentId: assignment.id, userId, userName, subject });
  return createLaunchSession(app, launch, { purpose: "WRITE", submissionId: submission.id });
}

async function launchAsInstructor(app: App, launch: VerifiedLaunch, link: ResourceLink): Promise<LaunchCredential> {
  await upsertCourse(app, launch);
  // A link with neither property may be an entry in the course's menu rather than an assignment.
  const assignment =
    (link.assignmentId ?? link.lineItemUrl)
      ? await resolveAssignment(app, launch, link)
      : await findLinkedAssignment(app.db, getResourceLinkKey(launch, link));
  await refreshRoster(app, launch);
  return createLaunchSession(app, launch, {
    purpose: "REVIEW",
    assignmentId: assignment?.deletedAt ? undefined : assignment?.externalId,
  });
}

/** Returns the course's row ID. */
async function upsertCourse({ db }: App, { platform, courseId, courseName }: VerifiedLaunch): Promise<number> {
  const courseRowId = await findOrCreateCourse(db, { institutionId: platform.institutionId, externalId: courseId });
  if (courseName) await setCourseName(db, courseRowId, courseName);
  return courseRowId;
}

/** Creates or updates the course, the user and the membership. */
async function upsertStudent(app: App, launch: VerifiedLaunch): Promise<void> {
  const { platform, userId, userName } = launch;
  const courseRowId = await upsertCourse(app, launch);
  const userRowId = await findOrCreateUser(app.db, { institutionId: platform.institutionId, externalId: userId });
  if (userName) await setUserName(app.db, userRowId, userName);
  await addCourseMember(app.db, courseRowId, userRowId);
}
