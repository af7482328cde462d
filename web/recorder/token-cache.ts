import { REQUEST_TIMEOUT_MS } from "./ingest.js";
import type { UploadOptions } from "./types.js";

/** Caches the recorder token. */
export class TokenCache {
  current: string | undefined;
  /** True if the latest request for a token failed. */
  hasFailed = false;
  readonly #source: () => Promise<string> | string;
  #pendingRequest: Promise<string | undefined> | undefined;

  /** With `tokenUrl`, a string `token` is used until the server rejects it. */
  constructor({ token = "", tokenUrl }: UploadOptions) {
    const unusedTokens = [token as string];
    this.#source =
      typeof token === "string" ? () => (tokenUrl ? unusedTokens.pop() || fetchToken(tokenUrl) : token) : token;
  }

  /** Resolves to undefined if the token's source rejects, returns none, or takes longer than `REQUEST_TIMEOUT_MS`. */
  async get(): Promise<string | undefined> {
    this.current ??= await (this.#pendingRequest ??= this.#requestToken());
    this.#pendingRequest = undefined;
    this.hasFailed = !this.current;
    return this.current;
  }

  #requestToken(): Promise<string | undefined> {
    return new Promise<string>((resolve, reject) => {
      setTimeout(reject, REQUEST_TIMEOUT_MS);
      Promise.resolve(this.#source()).then(resolve, reject);
    }).then(
      (token) => token || undefined,
      () => undefined,
    );
  }
}

export async function fetchToken(url: string): Promise<string> {
  const response = await fetch(url, { method: "POST" });
  return ((await response.json()) as { token: string }).token;
}
