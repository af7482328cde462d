import { ApiError, describeErrorSafely, logUnexpectedError } from "../../common/errors.js";
import { mapTransientError } from "../../store/database/transient-errors.js";
import { saveSessionFailure, type SessionTask } from "../../store/repositories/session-failures.js";
import type { App } from "../app.js";

/**
 * Runs `work`, and records an error as a failure of the session, so that the caller can go on to other sessions.
 * Rethrows only TRY_LATER, which isn't the session's fault.
 */
export async function runSessionTask(
  app: App,
  sessionId: number,
  task: SessionTask,
  work: () => Promise<void>,
): Promise<void> {
  try {
    await work();
  } catch (caughtError) {
    const error = mapTransientError(caughtError);
    const code = error instanceof ApiError ? error.code : null;
    if (code === "TRY_LATER") throw error;
    if (code === null) logUnexpectedError(error);
    const message = describeErrorSafely(error);
    await saveSessionFailure(app.db, { sessionId, task, isDamaged: code === "DAMAGED_DATA", message });
  }
}

/** For a loop that goes on after any error. An expected error, such as a database outage, isn't logged. */
export function logLoopError(error: unknown): void {
  if (!(mapTransientError(error) instanceof ApiError)) logUnexpectedError(error);
}
