import type { Request, RequestHandler, Response } from "express";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import type { Caller } from "../../services/auth/authenticate.js";
import { inFlightRequestsGauge } from "../metrics.js";
import { addRequestEndListener } from "../request-end.js";
import { RETRY_AFTER_SECONDS } from "./error-handler.js";

/** A count of requests in flight and the total size of their bodies. */
interface Load {
  requests: number;
  bytes: number;
}

interface ConcurrencyLimit {
  name: "Server" | "Token";
  maxLoad: Load;
}

const SERVER_LIMIT: ConcurrencyLimit = { name: "Server", maxLoad: LIMITS.inFlight.server };
const TOKEN_LIMIT: ConcurrencyLimit = { name: "Token", maxLoad: LIMITS.inFlight.token };

/** A body that is compressed or has no declared length counts as one of the maximum size. */
function estimateBodyBytes({ headers }: Request): number {
  if (!headers["content-length"] && !headers["transfer-encoding"]) return 0;
  const declaredBytes = headers["content-encoding"] ? undefined : headers["content-length"];
  return Math.min(Number(declaredBytes ?? LIMITS.bodyBytes), LIMITS.bodyBytes);
}

function checkLoad({ name, maxLoad }: ConcurrencyLimit, unit: keyof Load, amount: number): void {
  if (amount <= maxLoad[unit]) return;
  const excess = `${amount} ${unit} in flight (limit ${maxLoad[unit]})`;
  throw new ApiError(
    "TRY_LATER",
    `${name} concurrency limit exceeded: ${excess}. Retry after ${RETRY_AFTER_SECONDS} s.`,
  );
}

/** Adds the request to `load` until it ends, calling `onChange` both times. Throws if it would exceed `limit`. */
function reserveCapacity(
  load: Load,
  limit: ConcurrencyLimit,
  request: Request,
  response: Response,
  onChange: () => void,
): void {
  const bodyBytes = estimateBodyBytes(request);
  checkLoad(limit, "requests", load.requests + 1);
  checkLoad(limit, "bytes", load.bytes + bodyBytes);
  const updateLoad = (sign: 1 | -1): void => {
    load.requests += sign;
    load.bytes += sign * bodyBytes;
    onChange();
  };
  updateLoad(1);
  addRequestEndListener(response, () => updateLoad(-1));
}

/** Sheds load instead of queueing it: a rejection costs almost nothing, and the client retries. */
export function limitServerConcurrency(): RequestHandler {
  const load = { requests: 0, bytes: 0 };
  return (request, response, next) => {
    reserveCapacity(load, SERVER_LIMIT, request, response, () => inFlightRequestsGauge.set(load.requests));
    next();
  };
}

/** Students hold tokens. This limit keeps one student's stalled uploads from using up the server's limit. */
export function limitTokenConcurrency(): RequestHandler {
  const loadsByCredentialId = new Map<string, Load>();
  return (request, response, next) => {
    const { kind, credentialId } = response.locals.actor as Caller;
    if (kind === "API_KEY") return next();
    const load = loadsByCredentialId.get(credentialId) ?? { requests: 0, bytes: 0 };
    reserveCapacity(load, TOKEN_LIMIT, request, response, () => {
      if (load.requests > 0) loadsByCredentialId.set(credentialId, load);
      else loadsByCredentialId.delete(credentialId);
    });
    next();
  };
}
