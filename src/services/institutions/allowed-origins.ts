import { LIMITS } from "../../common/limits.js";
import { checkLimit, labelSchema, parseOrThrow } from "../../common/validation.js";
import { countInstitutionsAllowingOrigin } from "../../store/repositories/institutions.js";
import type { App } from "../app.js";

function isHttpOrigin(text: string): boolean {
  if (!URL.canParse(text) || text.includes("*")) return false;
  const url = new URL(text);
  return /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
}

const originSchema = labelSchema
  .refine(isHttpOrigin, "must be an origin, such as https://lms.example.edu")
  .transform((text) => new URL(text).origin);

/** Normalizes each origin to the form of an `Origin` header: lowercase, with no default port or trailing slash. */
export function parseOrigins(origins: readonly string[]): string[] {
  checkLimit("allowedOrigins", origins.length, LIMITS.allowedOrigins, "origins");
  return origins.map((text, index) => parseOrThrow(originSchema, text, `allowedOrigins[${index}]`));
}

/** For a CORS preflight request, which has no credential and therefore no known institution. */
export async function isOriginAllowedByAnyInstitution({ db }: App, origin: string): Promise<boolean> {
  return (await countInstitutionsAllowingOrigin(db, origin)) > 0;
}
