// The first step of a launch. It gives the browser a secret, the proof, which the second step (launch.ts) requires.
import { ApiError } from "../../common/errors.js";
import {
  buildAuthenticationUrl,
  LOGIN_LIFETIME_SECONDS,
  type LoginRequest,
  parseLoginRequest,
} from "../../protocols/lti/oidc-login.js";
import type { PlatformStorage } from "../../protocols/lti/page-data.js";
import type { LoginStateRecord } from "../../store/lti-records.js";
import {
  deleteExpiredLoginStates,
  deleteLoginState,
  findUnexpiredLoginState,
  insertLoginState,
} from "../../store/repositories/lti-login-states.js";
import { listEnabledPlatforms } from "../../store/repositories/lti-platforms.js";
import type { App } from "../app.js";
import { hashSecret } from "../auth/api-keys.js";
import { computeExpiry, generateSecret } from "../auth/secrets.js";
import type { PlatformRecord } from "./types.js";

export interface StartedLogin {
  login: LoginStateRecord;
  proof: string;
  /** The platform's URL to which the browser navigates next. */
  authUrl: string;
  request: LoginRequest;
}

async function resolvePlatform({ db }: App, request: LoginRequest): Promise<PlatformRecord> {
  const { iss: issuer, client_id: clientId, lti_deployment_id: deploymentId = "" } = request;
  const platforms = await listEnabledPlatforms(db, issuer, clientId);
  if (platforms.length === 0) {
    // The message omits both values, since anybody can have this page shown with text of their choice.
    throw new ApiError("NOT_FOUND", "No platform with this issuer and client ID is registered and enabled.");
  }
  if (platforms.length === 1) return platforms[0];
  const matches = platforms.filter(({ deploymentIds }) => deploymentIds.includes(deploymentId));
  if (matches.length === 1) return matches[0];
  throw new ApiError("BAD_USER_INPUT", "This issuer has several registrations, so the login must include client_id.");
}

export async function startLogin(app: App, launchUrl: string, parameters: unknown): Promise<StartedLogin> {
  const request = parseLoginRequest(parameters);
  const platform = await resolvePlatform(app, request);
  const proof = generateSecret();
  await deleteExpiredLoginStates(app.db);
  const login = await insertLoginState(app.db, {
    platformId: platform.id,
    state: generateSecret(),
    nonce: generateSecret(),
    proofHash: hashSecret(proof),
    storageTarget: request.lti_storage_target ?? null,
    expiresAt: computeExpiry(LOGIN_LIFETIME_SECONDS),
  });
  return { login, proof, request, authUrl: buildAuthenticationUrl(login, request, launchUrl) };
}

/** Where a browser that blocks cookies can store the proof. Null if the platform has no postMessage storage. */
export function getPlatformStorage({ storageTarget, platform, state }: LoginStateRecord): PlatformStorage | null {
  if (storageTarget === null) return null;
  return { frame: storageTarget, origin: new URL(platform.authUrl).origin, key: `keywitness-${state}` };
}

function createStaleLoginError(): ApiError {
  return new ApiError("UNAUTHENTICATED", "This launch has been used or has expired. Open it again from your course.");
}

export async function getLoginState({ db }: App, state: string): Promise<LoginStateRecord> {
  const login = await findUnexpiredLoginState(db, state);
  if (!login) throw createStaleLoginError();
  return login;
}

/** Succeeds at most once per login, and only with the `proof` that `startLogin` returned for it. */
export async function consumeLoginState(
  { db }: App,
  login: LoginStateRecord,
  proof: string | undefined,
): Promise<void> {
  if (proof === undefined || hashSecret(proof) !== login.proofHash) {
    throw new ApiError("UNAUTHENTICATED", "This launch was not begun in this browser. Open it again from your course.");
  }
  if (!(await deleteLoginState(db, login.state))) throw createStaleLoginError();
}
