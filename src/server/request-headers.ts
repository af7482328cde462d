import type { IncomingMessage } from "node:http";
import { parse as parseCookies } from "cookie";

export function parseBearerToken(authorization: string | undefined): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
}

export function getCookie({ headers }: IncomingMessage, name: string): string | undefined {
  return parseCookies(headers.cookie ?? "")[name];
}

/** Returns the `Origin` header of a cross-origin request. Null if the request is same-origin or has no such header. */
export function getForeignOrigin({ headers }: IncomingMessage): string | null {
  const { origin, host } = headers;
  if (!origin || headers["sec-fetch-site"] === "same-origin") return null;
  return URL.canParse(origin) && new URL(origin).host === host ? null : origin;
}

/**
 * Undoes a reverse proxy's rewrite of `Host` for a request from this server's own pages, which `getForeignOrigin` would
 * otherwise take for cross-origin. Another site's page can't set `X-Forwarded-Host`, since CORS doesn't allow it.
 */
export function restorePublicHost({ headers }: IncomingMessage, publicUrl: string | undefined): void {
  if (!headers.origin || !URL.canParse(headers.origin)) return;
  const { origin, host } = new URL(headers.origin);
  if (publicUrl ? origin === publicUrl : host === headers["x-forwarded-host"]) headers.host = host;
}
