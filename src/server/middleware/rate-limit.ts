import type { RequestHandler } from "express";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import type { Caller } from "../../services/auth/authenticate.js";

/** Limits the requests per minute of each credential without the ADMIN scope. Each process counts separately. */
export function limitRequestRate(): RequestHandler {
  const keyLimiter = new RateLimiterMemory({ points: LIMITS.requestsPerMinute.key, duration: 60 });
  const tokenLimiter = new RateLimiterMemory({ points: LIMITS.requestsPerMinute.token, duration: 60 });
  return async (_request, response, next) => {
    const { scopes, kind, credentialId } = response.locals.actor as Caller;
    if (scopes.includes("ADMIN")) return next();
    const limiter = kind === "API_KEY" ? keyLimiter : tokenLimiter;
    await limiter.consume(credentialId).catch(() => {
      throw new ApiError("TRY_LATER", `Rate limit exceeded: this key allows ${limiter.points} requests per minute.`);
    });
    next();
  };
}
