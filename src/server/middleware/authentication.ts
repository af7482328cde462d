import type { IncomingMessage } from "node:http";
import type { RequestHandler } from "express";
import { ApiError } from "../../common/errors.js";
import type { App } from "../../services/app.js";
import { authenticateCaller, type Caller } from "../../services/auth/authenticate.js";
import { getCookie, getForeignOrigin, parseBearerToken } from "../request-headers.js";

export const SIGN_IN_COOKIE_NAME = "keywitness";
const VIEWER_HEADER_NAME = "keywitness-viewer";
const ROLE_HEADER_NAME = "keywitness-role";

/** The values of a request's headers, or of a WebSocket's connection parameters, since a browser can't set its headers. */
export interface RequestCredentials {
  authorization?: string;
  /** The percent-encoded ID of the actor that the page shows as signed in. */
  viewerId?: string;
  /** The role in which a staff member acts. */
  roleId?: string;
}

/** A cross-origin request's cookie is ignored. */
export function getSignInCookie(request: IncomingMessage): string | undefined {
  return getForeignOrigin(request) ? undefined : getCookie(request, SIGN_IN_COOKIE_NAME);
}

/** Authenticates the bearer token, or else the sign-in cookie. */
export async function authenticateRequest(
  app: App,
  request: IncomingMessage,
  {
    authorization = request.headers.authorization,
    viewerId = request.headers[VIEWER_HEADER_NAME]?.toString(),
    roleId = request.headers[ROLE_HEADER_NAME]?.toString(),
  }: RequestCredentials = {},
): Promise<Caller> {
  const bearerToken = parseBearerToken(authorization);
  const caller = await authenticateCaller(app, bearerToken ?? getSignInCookie(request), roleId);
  // All tabs share the cookie, so another tab may have replaced it since this page was loaded.
  if (bearerToken === undefined && viewerId !== undefined && viewerId !== encodeURIComponent(caller.id)) {
    throw new ApiError("UNAUTHENTICATED", "This browser has since signed in with another key.");
  }
  const origin = getForeignOrigin(request);
  if (origin && !caller.allowedOrigins.includes(origin)) {
    const message = `The origin ${JSON.stringify(origin)} is not in the institution's allowedOrigins.`;
    throw new ApiError("FORBIDDEN", message);
  }
  return caller;
}

/** Sets `response.locals.actor`. It precedes body parsing, so that an unauthenticated request costs one lookup. */
export function requireAuthentication(app: App): RequestHandler {
  return async (request, response, next) => {
    response.locals.actor = await authenticateRequest(app, request);
    next();
  };
}
