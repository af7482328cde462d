// A launch session's secret is not an API key. It is valid only under /lti, and only for the session's `purpose`.
import type { Actor, Scope } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import {
  deleteExpiredLaunchSessions,
  findActiveLaunchSession,
  insertLaunchSession,
  type LaunchGrant,
  setLaunchSessionExpiry,
} from "../../store/repositories/launch-sessions.js";
import type { App } from "../app.js";
import { hashSecret } from "../auth/api-keys.js";
import { issueToken } from "../auth/tokens.js";
import { computeExpiry, generateSecret } from "../auth/secrets.js";
import { SCOPES_BY_ROLE_KIND } from "../staff/staff.js";
import type { LaunchSessionRecord, VerifiedLaunch } from "./types.js";

/** Covers a working day. */
const LAUNCH_SESSION_LIFETIME_SECONDS = 12 * 3_600;

/** A launch session with its secret, of which the database holds only the hash. */
export interface LaunchCredential {
  launchSession: LaunchSessionRecord;
  secret: string;
}

/**
 * The origins that may frame the launch's pages. They include those of the service URLs in the signed message,
 * because a hosted platform serves its pages from there and not from its issuer.
 */
function listFrameOrigins({ platform, rosterUrl, target }: VerifiedLaunch): string[] {
  const targetUrl = target.kind === "resourceLink" ? target.lineItemUrl : target.settings.returnUrl;
  const urls = [platform.issuer, platform.authUrl, ...platform.frameOrigins, rosterUrl, targetUrl];
  return [...new Set(urls.flatMap((url) => (url ? [new URL(url).origin] : [])))];
}

export async function createLaunchSession(
  { db }: App,
  launch: VerifiedLaunch,
  grant: LaunchGrant,
): Promise<LaunchCredential> {
  const { platform, userId, userName, courseId } = launch;
  const secret = generateSecret();
  await deleteExpiredLaunchSessions(db);
  const launchSession = await insertLaunchSession(db, {
    ...grant,
    institutionId: platform.institutionId,
    platformId: platform.id,
    userId,
    userName,
    courseId,
    frameOrigins: listFrameOrigins(launch),
    secretHash: hashSecret(secret),
    expiresAt: computeExpiry(LAUNCH_SESSION_LIFETIME_SECONDS),
  });
  return { launchSession, secret };
}

export async function authenticateLaunchSession({ db }: App, secret: string): Promise<LaunchSessionRecord> {
  const launchSession = await findActiveLaunchSession(db, hashSecret(secret));
  if (!launchSession)
    throw new ApiError(
      "UNAUTHENTICATED",
      "This page has expired. Open it again from your course, or ask your teacher for a new link.",
    );
  return launchSession;
}

/** Restarts the lifetime once half of it has passed, so that the session doesn't expire while the student writes. */
export async function extendLaunchSession({ db }: App, { id, expiresAt }: LaunchSessionRecord): Promise<void> {
  if (expiresAt > computeExpiry(LAUNCH_SESSION_LIFETIME_SECONDS / 2)) return;
  await setLaunchSessionExpiry(db, id, computeExpiry(LAUNCH_SESSION_LIFETIME_SECONDS));
}

/** The launch's user as an actor who is confined to the launch's course. */
export function createLaunchActor(
  { institutionId, userId, userName, courseId }: LaunchSessionRecord | VerifiedLaunch,
  scopes: readonly Scope[],
): Actor {
  const confinement = { onlyCourse: courseId, onlyUser: null, onlySession: null };
  return { id: userId, name: userName ?? userId, institutionId, scopes, ...confinement };
}

/** Issues an API token for the review UI. It expires with the launch session. */
export async function issueReviewToken(app: App, launchSession: LaunchSessionRecord): Promise<string> {
  const lifetimeSeconds = (launchSession.expiresAt.getTime() - Date.now()) / 1_000;
  return (await issueToken(app, createLaunchActor(launchSession, SCOPES_BY_ROLE_KIND.TEACHER), lifetimeSeconds)).token;
}
