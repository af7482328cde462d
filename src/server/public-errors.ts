// An error that a caller receives has a documented code and a cause, and never a stack, SQL or key events.
import { unwrapResolverError } from "@apollo/server/errors";
import { GraphQLError, type GraphQLFormattedError } from "graphql";
import { ApiError, type ErrorCode, logUnexpectedError } from "../common/errors.js";
import { mapTransientError } from "../services/app.js";
import { errorCounter } from "./metrics.js";

export interface PublicError {
  message: string;
  extensions: { code: ErrorCode | "INTERNAL_SERVER_ERROR"; reason?: string };
}

const INTERNAL_ERROR_MESSAGE = "Internal server error. See the server's log.";

/** Counts the error in the metrics, logs it if it is unexpected, and returns the form that the caller receives. */
export function reportError(thrownError: unknown): PublicError {
  const error = mapTransientError(thrownError);
  if (error instanceof ApiError) {
    errorCounter.inc({ code: error.code });
    return { message: error.message, extensions: { code: error.code, reason: error.reason } };
  }
  logUnexpectedError(error);
  errorCounter.inc({ code: "INTERNAL_SERVER_ERROR" });
  return { message: INTERNAL_ERROR_MESSAGE, extensions: { code: "INTERNAL_SERVER_ERROR" } };
}

/** graphql-js quotes an invalid value, which may be a whole batch of events. This keeps only its path and the cause. */
function redactValues(message: string, cause?: string): string {
  const variableName = /^Variable "\$(\w+)" got invalid value /.exec(message)?.[1];
  if (variableName && cause) {
    const valuePath = / at "([\w.[\]]+)"; $/.exec(message.slice(0, -cause.length))?.[1] ?? variableName;
    return `${valuePath}: ${redactValues(cause)}`;
  }
  return message
    .replace(/^(.*? cannot represent [^:]*):.*/s, "$1.")
    .replace(/^(Expected value of type "[^"]*"), found .*/s, "$1.")
    .replace(/^Value ".*" does not exist in ("\w+") enum\..*/s, "The value is not one of $1.");
}

export function formatGraphqlError(formattedError: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const { locations, path } = formattedError;
  if (path || !(error instanceof GraphQLError)) return { ...reportError(unwrapResolverError(error)), locations, path };
  if (error.originalError instanceof ApiError) return { ...reportError(error.originalError), locations };
  // An error without a path precedes execution, so the request itself is invalid.
  const message = redactValues(formattedError.message, error.originalError?.message);
  return { ...reportError(new ApiError("BAD_USER_INPUT", message)), locations };
}
