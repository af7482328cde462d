import type { ErrorRequestHandler } from "express";
import { ApiError } from "../../common/errors.js";
import { type PublicError, reportError } from "../public-errors.js";

export const RETRY_AFTER_SECONDS = 2;

const HTTP_STATUS_BY_CODE: Record<PublicError["extensions"]["code"], number> = {
  BAD_USER_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  LIMIT_EXCEEDED: 413,
  INTERNAL_SERVER_ERROR: 500,
  DAMAGED_DATA: 500,
  TRY_LATER: 503,
};

const MESSAGES_BY_BODY_ERROR_TYPE: Record<string, string | undefined> = {
  "entity.parse.failed": "The body is not JSON in UTF-8.",
  "charset.unsupported": "The charset in Content-Type is not supported. Send UTF-8.",
  "encoding.unsupported": "The Content-Encoding is not supported. Use gzip, deflate, br or none.",
};

/** Replaces the client errors of Express and the body parser, whose messages quote the request. */
function mapExpressError(error: { type?: string; status?: number; limit?: number }): unknown {
  if (error.type === "parameters.too.many") return new ApiError("LIMIT_EXCEEDED", "The form has too many fields.");
  if (error.status === 413) return new ApiError("LIMIT_EXCEEDED", `The body is over ${error.limit} bytes.`);
  if (error.status === 404) return new ApiError("NOT_FOUND", "There is no such page.");
  if (!error.status || error.status >= 500) return error;
  return new ApiError("BAD_USER_INPUT", MESSAGES_BY_BODY_ERROR_TYPE[error.type ?? ""] ?? "The request is malformed.");
}

/** Like `reportError`, for an error that reached an Express error handler. */
export function reportHttpError(error: object): { status: number; publicError: PublicError } {
  const publicError = reportError(mapExpressError(error));
  return { status: HTTP_STATUS_BY_CODE[publicError.extensions.code], publicError };
}

/** Responds to an error from outside GraphQL execution in GraphQL's error format. */
export const sendJsonError: ErrorRequestHandler = (error, _request, response, next) => {
  if (response.headersSent) return next(error);
  const { status, publicError } = reportHttpError(error);
  const { code } = publicError.extensions;
  if (code === "UNAUTHENTICATED") response.set("WWW-Authenticate", "Bearer");
  if (code === "TRY_LATER") response.set("Retry-After", String(RETRY_AFTER_SECONDS));
  response.status(status).json({ errors: [publicError] });
};
