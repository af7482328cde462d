import type { RequestHandler } from "express";
import helmet from "helmet";

export type PolicyDirectives = Record<string, string[]>;

const SAME_ORIGIN_DIRECTIVES: PolicyDirectives = {
  defaultSrc: ["'self'"],
  baseUri: ["'none'"],
  objectSrc: ["'none'"],
  imgSrc: ["'self'", "data:"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** A content security policy that allows only this server's resources, except for the directives in `overrides`. */
export function createContentSecurityPolicy(overrides: PolicyDirectives = {}): RequestHandler {
  return helmet.contentSecurityPolicy({ useDefaults: false, directives: { ...SAME_ORIGIN_DIRECTIVES, ...overrides } });
}

/**
 * HSTS is left to the proxy that terminates TLS. `frame-ancestors` replaces X-Frame-Options, since a platform must be
 * able to frame some pages.
 */
export const securityHeaders: RequestHandler[] = [
  helmet({ contentSecurityPolicy: false, strictTransportSecurity: false, xFrameOptions: false }),
  createContentSecurityPolicy(),
];
