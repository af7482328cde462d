import { LRUCache } from "lru-cache";
import type { Response } from "undici";
import { requestAccessToken } from "../../protocols/lti/access-token.js";
import { PlatformHttpError, type PlatformRequest, sendPlatformRequest } from "../../protocols/lti/platform-requests.js";
import type { App } from "../app.js";
import { findOrCreateSigningKey } from "./signing-key.js";
import type { PlatformRecord } from "./types.js";

/** Half of the token lifetime that the LTI Security Framework recommends. */
const ACCESS_TOKEN_TTL_MS = 30 * 60_000;

const accessTokenCache = new LRUCache<string, string>({ max: 1_000, ttl: ACCESS_TOKEN_TTL_MS });

/** Sends `request` with an access token for `scope`. If a cached token gets a 401, retries once with a new one. */
export async function callPlatformService(
  app: App,
  platform: PlatformRecord,
  scope: string,
  request: PlatformRequest,
): Promise<Response> {
  const sendWithToken = (token: string): Promise<Response> =>
    sendPlatformRequest(app, { ...request, headers: { ...request.headers, authorization: `Bearer ${token}` } });
  const cacheKey = `${platform.id} ${platform.tokenUrl} ${scope}`;
  const cachedToken = accessTokenCache.get(cacheKey);
  try {
    if (cachedToken) return await sendWithToken(cachedToken);
  } catch (error) {
    if (!(error instanceof PlatformHttpError && error.status === 401)) throw error;
  }
  const newToken = await requestAccessToken(app, platform, await findOrCreateSigningKey(app), scope);
  accessTokenCache.set(cacheKey, newToken);
  return sendWithToken(newToken);
}
