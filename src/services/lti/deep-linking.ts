import { ApiError } from "../../common/errors.js";
import { buildDeepLinkingClaims } from "../../protocols/lti/deep-linking.js";
import type { DeepLinkingResponse } from "../../protocols/lti/page-data.js";
import { signJwt } from "../../protocols/lti/signing.js";
import type { App } from "../app.js";
import { generateSecret } from "../auth/secrets.js";
import { createAssignment } from "../coursework/assignments.js";
import { createLaunchActor } from "./launch-sessions.js";
import { findOrCreateSigningKey } from "./signing-key.js";
import type { LaunchSessionRecord } from "./types.js";

/** Creates an assignment from an instructor's `input`. The response adds a link to it to the platform's course. */
export async function createLinkedAssignment(
  app: App,
  launchSession: LaunchSessionRecord,
  launchUrl: string,
  input: unknown,
): Promise<DeepLinkingResponse> {
  const { purpose, platform, courseId, deepLinkingSettings: settings } = launchSession;
  if (purpose !== "CREATE" || !platform || courseId === null || !settings) {
    throw new ApiError("FORBIDDEN", "This launch was not for making an assignment.");
  }
  const assignment = await createAssignment(app, createLaunchActor(launchSession, []), courseId, input, platform.id);
  const claims = buildDeepLinkingClaims({ platform, settings, assignment, launchUrl, nonce: generateSecret() });
  return { returnUrl: settings.returnUrl, jwt: await signJwt(await findOrCreateSigningKey(app), claims) };
}
