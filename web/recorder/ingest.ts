import { type Batch, toIngestInput } from "./batch.js";
import type { UploadOptions } from "./types.js";

const INGEST_MUTATION = "mutation($input:IngestEventsInput!){ingestEvents(input:$input){duplicate}}";

/** Without a timeout, a silently dropped connection would block the queue for minutes. */
export const REQUEST_TIMEOUT_MS = 30_000;

/**
 * Why a batch wasn't stored. `kind` selects the response: retry (`transient`), renew the token (`token`), skip the
 * batch (`batch`), or stop recording (`consent`).
 */
export interface UploadFailure {
  kind: "transient" | "token" | "batch" | "consent";
  message: string;
  retryAfterMs?: number;
}

const FAILURE_KIND_BY_CODE: Record<string, UploadFailure["kind"] | undefined> = {
  UNAUTHENTICATED: "token",
  FORBIDDEN: "token",
  BAD_USER_INPUT: "batch",
  CONFLICT: "batch",
  LIMIT_EXCEEDED: "batch",
  NOT_FOUND: "batch",
};

interface IngestResponse {
  data?: { ingestEvents?: object };
  errors?: { message: string; extensions?: { code?: string; reason?: string } }[];
}

export function resolveIngestUrl(server: string): string {
  return new URL(`${server.replace(/\/+$/, "")}/graphql`, location.href).href;
}

export function buildRequestBody({ sessionId, userId, phraseId }: UploadOptions, batch: Batch): Blob {
  const input = { sessionId, userId, phraseId, ...toIngestInput(batch) };
  return new Blob([JSON.stringify({ query: INGEST_MUTATION, variables: { input } })], { type: "application/json" });
}

/** Resolves to undefined only if the response has a receipt: a proxy or captive portal may also return HTTP 200. */
export async function sendIngestRequest(
  url: string,
  token: string,
  body: Blob,
  keepalive = false,
): Promise<UploadFailure | undefined> {
  let response: Response;
  try {
    const headers = { authorization: `Bearer ${token}` };
    const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    response = await fetch(url, { method: "POST", headers, body, keepalive, signal, credentials: "omit" });
  } catch {
    return { kind: "transient", message: "The server is out of reach, or doesn't allow this origin." };
  }
  const payload: IngestResponse | null = await response.json().catch(() => null);
  if (payload?.data?.ingestEvents) return undefined;

  const { message = `The server answered ${response.status}.`, extensions = {} } = payload?.errors?.[0] ?? {};
  if (extensions.reason === "NO_CONSENT") return { kind: "consent", message };
  const isBusy = response.status === 429 || response.status === 503;
  const kind = isBusy ? "transient" : (FAILURE_KIND_BY_CODE[extensions.code ?? ""] ?? "transient");
  return { kind, message, retryAfterMs: parseRetryAfter(response) };
}

/** Returns the `Retry-After` header, which holds seconds or an HTTP date, in milliseconds. Returns 0 without one. */
function parseRetryAfter({ headers }: Response): number {
  const value = headers.get("retry-after") ?? "";
  return Number(value) * 1000 || Date.parse(value) - Date.now() || 0;
}
