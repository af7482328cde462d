// ID token validation, as in section 5.1.3 of the LTI Security Framework.
import { createLocalJWKSet, errors, type JWTPayload, jwtVerify, type JWTVerifyGetKey } from "jose";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { ApiError } from "../../common/errors.js";
import type { OutboundContext } from "../outbound-http.js";
import { LOGIN_LIFETIME_SECONDS, type PendingLogin } from "./oidc-login.js";
import { parseJsonResponse, sendPlatformRequest } from "./platform-requests.js";
import type { Platform } from "./platform.js";
import { SIGNING_ALGORITHM } from "./signing.js";

const CLOCK_SKEW_SECONDS = 60;
/** A key that the platform has removed from its key set remains trusted for up to this long. */
const KEY_SET_TTL_MS = 10 * 60_000;

const keySetSchema = z.object({ keys: z.array(z.looseObject({ kty: z.string() })) });

const keySetsByUrl = new LRUCache<string, JWTVerifyGetKey, OutboundContext>({
  max: 1_000,
  ttl: KEY_SET_TTL_MS,
  // Otherwise a forged launch while the platform is down would evict the keys that valid launches need.
  noDeleteOnFetchRejection: true,
  async fetchMethod(url, _staleKeySet, { context }) {
    const endpointName = "The platform's key set";
    const response = await sendPlatformRequest(context, { endpointName, url });
    return createLocalJWKSet(await parseJsonResponse(keySetSchema, response, endpointName));
  },
});

function isKeyMismatch(error: unknown): boolean {
  return error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWSSignatureVerificationFailed;
}

/** If no cached key matches, fetches the key set again and retries once, since the platform may have rotated keys. */
async function verifySignedClaims(context: OutboundContext, platform: Platform, idToken: string): Promise<JWTPayload> {
  const verifyWithKeySet = async (forceRefresh: boolean): Promise<JWTPayload> => {
    const keySet = await keySetsByUrl.forceFetch(platform.jwksUrl, { context, forceRefresh });
    const { payload } = await jwtVerify(idToken, keySet, {
      algorithms: [SIGNING_ALGORITHM],
      issuer: platform.issuer,
      audience: platform.clientId,
      requiredClaims: ["exp"],
      maxTokenAge: LOGIN_LIFETIME_SECONDS,
      clockTolerance: CLOCK_SKEW_SECONDS,
    });
    return payload;
  };
  return verifyWithKeySet(false).catch((error: unknown) =>
    isKeyMismatch(error) ? verifyWithKeySet(true) : Promise.reject(error),
  );
}

function createLaunchError(cause: string): ApiError {
  return new ApiError("UNAUTHENTICATED", `The launch was refused: ${cause}.`);
}

function mapJoseError(error: unknown): unknown {
  if (isKeyMismatch(error)) return createLaunchError("it is not signed with any of the platform's keys");
  if (error instanceof errors.JWTExpired) {
    return createLaunchError("its token has expired, or a server's clock is wrong");
  }
  if (error instanceof errors.JWTClaimValidationFailed) {
    return createLaunchError(`its "${error.claim}" is missing or wrong`);
  }
  if (error instanceof errors.JOSEError) {
    return createLaunchError(`its token is not a JWT signed with ${SIGNING_ALGORITHM} by a named key`);
  }
  return error;
}

/** Returns the claims of `idToken` if the platform issued it in response to this login, and throws otherwise. */
export async function verifyIdToken(
  context: OutboundContext,
  { platform, nonce }: PendingLogin,
  idToken: string,
): Promise<JWTPayload> {
  const claims = await verifySignedClaims(context, platform, idToken).catch((error: unknown) => {
    throw mapJoseError(error);
  });
  const parties = [claims.aud, claims.azp ?? []].flat();
  if (parties.some((party) => party !== platform.clientId)) {
    throw createLaunchError("it is also meant for another tool");
  }
  if (claims.nonce !== nonce) throw createLaunchError("its nonce is not that of this login");
  return claims;
}
