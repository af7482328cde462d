import { LRUCache } from "lru-cache";
import { ApiError } from "../../common/errors.js";
import { logger } from "../../common/logger.js";

/** Prisma error codes, SQLSTATEs and socket errors that mean the database is unreachable or overloaded. */
const UNAVAILABLE_CODES = /^(P100[128]|P1017|P202[48]|P203[47]|08...|40...|53...|57P0.|ECONN.*|EPIPE)$/;
/** The `pg` driver reports a lost or unavailable connection with one of these messages and no code. */
const UNAVAILABLE_MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a conn)/;
const UNAVAILABLE_ADAPTER_ERROR_KINDS = ["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"];
/** A row or a foreign key's target is missing. A concurrent erasure causes this, but so would a bug. */
const MISSING_ROW_CODES = /^(P2003|P2025|23503)$/;
const DISK_FULL_SQLSTATE = "53100";

/** An outage fails every request, so each distinct warning is logged once in this interval. */
const WARNING_INTERVAL_MS = 60_000;
const recentWarnings = new LRUCache<string, true>({ max: 1_000, ttl: WARNING_INTERVAL_MS });

interface DriverError {
  code?: string;
  message?: string;
  cause?: { originalCode?: string; kind?: string; constraint?: { index?: string } };
  meta?: { modelName?: string; driverAdapterError?: DriverError };
}

function getErrorCodes({ code, cause, meta }: DriverError): string[] {
  return [code, cause?.originalCode, meta?.driverAdapterError?.cause?.originalCode].filter(
    (value) => value !== undefined,
  );
}

/** Returns the message for the caller, or null if a retry won't succeed. */
function describeTransientError(error: DriverError): string | null {
  const codes = getErrorCodes(error);
  if (codes.includes(DISK_FULL_SQLSTATE)) return "The database's disk is full. Retry after disk space has been freed.";
  if (codes.some((code) => MISSING_ROW_CODES.test(code))) {
    return "A record that this request needs is missing: it may have been erased while the request ran. Retry it.";
  }
  const isUnavailable =
    codes.some((code) => UNAVAILABLE_CODES.test(code)) ||
    UNAVAILABLE_ADAPTER_ERROR_KINDS.includes(error.meta?.driverAdapterError?.cause?.kind ?? "") ||
    UNAVAILABLE_MESSAGES.test(error.message ?? "");
  return isUnavailable ? "The database is busy or unreachable. Retry shortly." : null;
}

/** Logs the codes, and the names of the model and the constraint. The driver's message may quote user data. */
function logTransientError(error: DriverError, message: string): void {
  const { modelName: model, driverAdapterError = error } = error.meta ?? {};
  const fields = { codes: getErrorCodes(error), model, constraint: driverAdapterError.cause?.constraint?.index };
  const key = JSON.stringify(fields);
  if (recentWarnings.has(key)) return;
  recentWarnings.set(key, true);
  logger.warn(fields, message);
}

/** Logs a database error after which a retry may succeed, and maps it to TRY_LATER. Returns any other error unchanged. */
export function mapTransientError(error: unknown): unknown {
  const message = error instanceof ApiError ? null : describeTransientError(error as DriverError);
  if (message === null) return error;
  logTransientError(error as DriverError, message);
  return new ApiError("TRY_LATER", message);
}
