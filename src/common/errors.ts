import { logger } from "./logger.js";

export type ErrorCode =
  | "UNAUTHENTICATED"
  | "FORBIDDEN"
  | "NOT_FOUND"
  | "BAD_USER_INPUT"
  | "CONFLICT"
  | "LIMIT_EXCEEDED"
  | "TRY_LATER"
  | "DAMAGED_DATA";

/** An expected error, whose message is returned to the caller. The message must never quote a key event or a secret. */
export class ApiError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Lets a client distinguish this error from others with the same `code`. */
    readonly reason?: "NO_CONSENT" | "NEWER_DECISION" | "NEWER_REPLY" | "NEWER_VERSION" | "FINDING_CHANGED",
  ) {
    super(message);
  }
}

export function createNotFoundError(resourceType: string, id: string): ApiError {
  return new ApiError("NOT_FOUND", `There is no ${resourceType} ${JSON.stringify(id)}.`);
}

/** Logs the error's name, code and stack frames. Its message is omitted, since it may quote user data. */
export function logUnexpectedError(error: unknown): void {
  const { name = "Error", code = "", message = "", stack = "" } = error as Partial<NodeJS.ErrnoException>;
  const frames = stack.slice(stack.indexOf(message) + message.length).trim();
  logger.error({ name, code, frames }, "unexpected failure");
}

/** A description that may be stored. As in the log, an unexpected error's message is omitted. */
export function describeErrorSafely(error: unknown): string {
  if (error instanceof ApiError) return error.message;
  return `Unexpected ${error instanceof Error ? error.name : "error"}. See the server's log.`;
}
