// Schemas for the values that several LTI messages contain.
import { z } from "zod";
import { LIMITS } from "../../common/limits.js";
import { idSchema } from "../../common/validation.js";

const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Excludes characters that a URL's host may contain but that are syntax in a content security policy. */
const POLICY_SAFE_HOST = /^([\w.-]+|\[[\da-f:]+\])$/;
const MAX_URL_LENGTH = 4_096;

function isSecureUrl(url: string): boolean {
  if (!URL.canParse(url) || /\p{Cc}/u.test(url)) return false;
  const { protocol, hostname } = new URL(url);
  if (!POLICY_SAFE_HOST.test(hostname)) return false;
  return protocol === "https:" || (protocol === "http:" && LOOPBACK_HOST.test(hostname));
}

/** LTI requires TLS. Plain HTTP is allowed on loopback, for development. */
export const secureUrlSchema = z.string().max(MAX_URL_LENGTH).refine(isSecureUrl, "must be an https URL");

/** Like `idSchema`, but an overlong value is BAD_USER_INPUT, as any other malformed part of a message is. */
export const ltiIdSchema = z.string().max(LIMITS.nameLength).pipe(idSchema);

/** A name or title. It is sanitized instead of rejected, so that an unusual one doesn't block a student's launch. */
export const displayNameSchema = z
  .string()
  .nullish()
  .transform((text) => {
    const truncated = text?.slice(0, LIMITS.nameLength);
    return truncated?.replace(/[\p{Cc}\p{Surrogate}]+/gu, " ").trim() || null;
  });
