// Short-lived credentials for browsers, which use an API key only to sign in and never store it.
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkCount } from "../../common/validation.js";
import { type CredentialOrigin, deleteCredential, deleteTokenByHash } from "../../store/repositories/api-keys.js";
import type { App } from "../app.js";
import { resolveBatchAddress } from "../ingest/ingest-batch.js";
import { hashSecret, issueCredential } from "./api-keys.js";
import { type Caller, resolveCredential } from "./authenticate.js";

/** Long enough for a working day. */
export const SIGN_IN_LIFETIME_SECONDS = 12 * 3_600;

export interface Token {
  token: string;
  expiresAt: Date;
}

/** Issues a token with the identity, scopes and confinement of `actor`. */
export async function issueToken(
  { db }: App,
  actor: Actor,
  lifetimeSeconds: number,
  origin: Partial<CredentialOrigin> = {},
): Promise<Token> {
  const { id, institutionId, name, scopes, onlyCourse, onlyUser, onlySession, onlyGroups } = actor;
  const expiresAt = new Date(Date.now() + 1_000 * lifetimeSeconds);
  const request = { name, scopes, onlyCourse, onlyUser, onlySession, onlyGroups, expiresAt, actorId: id };
  const { secret } = await issueCredential(db, institutionId, { ...request, kind: "TOKEN", ...origin });
  return { token: secret, expiresAt };
}

/** Issues a token that can only record one session, within the caller's confinement and until its credential ends. */
export async function createRecorderToken(
  app: App,
  caller: Caller,
  request: { sessionId: string; userId: string; courseId?: string | null; lifetimeSeconds: number },
): Promise<Token> {
  checkCount("lifetimeSeconds", request.lifetimeSeconds, LIMITS.recorderTokenSeconds);
  const { sessionId, userId, courseId } = resolveBatchAddress(caller, { ...request, batch: 0 });
  const recorder: Actor = {
    ...caller,
    scopes: ["RECORD"],
    onlySession: sessionId,
    onlyUser: userId,
    onlyCourse: courseId,
  };
  return issueToken(app, recorder, request.lifetimeSeconds, { parentId: caller.credentialId });
}

/** Issues a single-use credential for a sign-in link. Once used, the copy in the browser's history is invalid. */
export async function issueTicket(app: App, actor: Actor): Promise<string> {
  return (await issueToken(app, actor, SIGN_IN_LIFETIME_SECONDS, { kind: "TICKET" })).token;
}

/** Exchanges an API key or a ticket for a token. A token is rejected, so that it can't extend its own lifetime. */
export async function signIn(app: App, secret: string | undefined): Promise<Token> {
  const caller = await resolveCredential(app, secret);
  if (caller.kind === "TOKEN") throw new ApiError("FORBIDDEN", "Sign in with an API key, not a token.");
  if (caller.staffId !== null) throw new ApiError("FORBIDDEN", "An invitation is accepted by choosing a password.");
  // Of two concurrent requests with one ticket, only the one that deletes it succeeds.
  if (caller.kind === "TICKET" && !(await deleteCredential(app.db, caller.credentialId))) {
    throw new ApiError("UNAUTHENTICATED", "This link has been used.");
  }
  return issueToken(app, caller, SIGN_IN_LIFETIME_SECONDS, { parentId: caller.keyId });
}

/** Ends the sign-in and the recorder tokens that it created. Does nothing if `token` is unknown or is an API key. */
export async function signOut({ db }: App, token: string | undefined): Promise<void> {
  if (token) await deleteTokenByHash(db, hashSecret(token));
}
