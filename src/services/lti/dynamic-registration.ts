// Dynamic registration requires an invitation: a single-use link that an administrator creates.
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { parseRegistrationRequest, registerWithPlatform } from "../../protocols/lti/dynamic-registration.js";
import {
  consumeInvitation,
  deleteExpiredInvitations,
  insertInvitation,
} from "../../store/repositories/lti-invitations.js";
import type { App } from "../app.js";
import { hashSecret } from "../auth/api-keys.js";
import { registerPlatform } from "./platforms.js";
import { computeExpiry, type ExpiringLink, generateSecret } from "../auth/secrets.js";
import type { PlatformRecord } from "./types.js";

/** Long enough for the link to reach the platform's administrator. */
const INVITATION_LIFETIME_SECONDS = 7 * 86_400;

export async function createInvitation(
  { db }: App,
  { institutionId }: Actor,
  publicUrl: string,
): Promise<ExpiringLink> {
  const secret = generateSecret();
  const expiresAt = computeExpiry(INVITATION_LIFETIME_SECONDS);
  await deleteExpiredInvitations(db);
  await insertInvitation(db, { secretHash: hashSecret(secret), institutionId, expiresAt });
  return { url: `${publicUrl}/lti/register/${secret}`, expiresAt };
}

/** Consumes the invitation before sending any request to the platform, and restores it if the registration fails. */
export async function acceptInvitation(
  app: App,
  publicUrl: string,
  secret: string,
  query: unknown,
): Promise<PlatformRecord> {
  const request = parseRegistrationRequest(query);
  const invitation = await consumeInvitation(app.db, hashSecret(secret));
  if (!invitation) {
    throw new ApiError("UNAUTHENTICATED", "This registration link is unknown, used or expired. Ask for a new one.");
  }
  try {
    const platform = await registerWithPlatform(app, publicUrl, request);
    const name = new URL(platform.issuer).host;
    return await registerPlatform(app, invitation.institutionId, { ...platform, name, frameOrigins: [] });
  } catch (error) {
    await insertInvitation(app.db, invitation);
    throw error;
  }
}
