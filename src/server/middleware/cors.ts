import cors, { type CorsOptions } from "cors";
import type { Request, RequestHandler } from "express";
import { LRUCache } from "lru-cache";
import type { App } from "../../services/app.js";
import { isOriginAllowedByAnyInstitution } from "../../services/institutions/allowed-origins.js";
import { getForeignOrigin } from "../request-headers.js";

/** How long this server and the browser each cache that an origin is allowed. */
const CACHE_TTL_SECONDS = 600;

const ALLOW_OPTIONS: CorsOptions = {
  origin: true,
  methods: "GET, POST",
  allowedHeaders: "Authorization, Content-Type",
  exposedHeaders: "Retry-After",
  maxAge: CACHE_TTL_SECONDS,
};

/** Empty lists send no CORS header. Unlike `origin: false`, they still set `Vary` and end a preflight with 204. */
const DENY_OPTIONS: CorsOptions = { origin: [], methods: [], allowedHeaders: [] };

/**
 * Allows an origin that any institution lists, because a preflight request has no credential to identify one.
 * `authenticateRequest` then checks the list of the caller's institution.
 */
export function createCorsMiddleware(app: App): RequestHandler {
  const allowedOriginCache = new LRUCache<string, true>({ max: 10_000, ttl: 1_000 * CACHE_TTL_SECONDS });
  async function isOriginAllowed(origin: string | null): Promise<boolean> {
    if (origin === null) return false;
    if (allowedOriginCache.has(origin)) return true;
    const isAllowed = await isOriginAllowedByAnyInstitution(app, origin);
    if (isAllowed) allowedOriginCache.set(origin, true);
    return isAllowed;
  }
  return cors<Request>((request, callback) => {
    isOriginAllowed(getForeignOrigin(request)).then(
      (isAllowed) => callback(null, isAllowed ? ALLOW_OPTIONS : DENY_OPTIONS),
      callback,
    );
  });
}
