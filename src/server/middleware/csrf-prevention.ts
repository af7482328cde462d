import type { RequestHandler } from "express";
import { ApiError } from "../../common/errors.js";
import { parseBearerToken } from "../request-headers.js";

/**
 * Rejects a GET that another origin's link or image could have caused: it carries the sign-in cookie and no `Origin`.
 * A browser sends a bearer token or a JSON content type across origins only after a preflight request. Any other
 * `Authorization` header proves nothing, since a browser attaches a reverse proxy's Basic credentials by itself.
 */
export const preventCrossSiteGet: RequestHandler = ({ method, headers }, _response, next) => {
  const isAllowed =
    method !== "GET" ||
    parseBearerToken(headers.authorization) !== undefined ||
    headers["sec-fetch-site"] === "same-origin" ||
    /^application\/json\s*(;|$)/i.test(headers["content-type"] ?? "");
  if (isAllowed) return next();
  throw new ApiError(
    "BAD_USER_INPUT",
    "To prevent cross-site request forgery, a GET must have `Authorization: Bearer KEY` or " +
      "`Content-Type: application/json`, or come from this server's own pages.",
  );
};
