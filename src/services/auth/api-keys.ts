import { createHash, randomBytes } from "node:crypto";
import { type Actor, type Confinement, isConfined, isConfinedToGroups, type Scope } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { checkGroupNames, checkId, checkLabel } from "../../common/validation.js";
import type { Database } from "../../store/database/handle.js";
import type { ApiKeyRecord } from "../../store/records.js";
import {
  type CredentialOrigin,
  findCredential,
  insertCredential,
  listInstitutionApiKeys,
  markCredentialRevoked,
} from "../../store/repositories/api-keys.js";
import type { App } from "../app.js";

const SECRET_BYTES = 32;

export interface KeyRequest extends Confinement {
  name: string;
  scopes: readonly Scope[];
  expiresAt?: Date | null;
}

export interface IssuedKey {
  /** Only its hash is stored, so it can't be retrieved later. */
  secret: string;
  key: ApiKeyRecord;
}

/** A fast, unsalted hash is sufficient, because a secret is 256 random bits rather than a password. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** IDENTIFY names every member of the course, and a new session could be for anybody. */
export const GROUP_SCOPES: readonly Scope[] = ["VERIFY", "READ_TEXT", "REVIEW", "ENROLL"];

function checkGroupConfinement({ scopes, onlyCourse, onlyGroups = [] }: KeyRequest): void {
  checkGroupNames("groups", onlyGroups);
  if (onlyCourse === null) throw new ApiError("BAD_USER_INPUT", "groups needs a courseId.");
  if (scopes.every((scope) => GROUP_SCOPES.includes(scope))) return;
  throw new ApiError(
    "BAD_USER_INPUT",
    `A key that is confined to groups may have only the scopes ${GROUP_SCOPES.join(", ")}.`,
  );
}

function checkKeyRequest(request: KeyRequest & Partial<CredentialOrigin>): void {
  const { name, scopes, onlyCourse, onlyUser, onlySession } = request;
  for (const [parameterName, id] of Object.entries({ name, onlyCourse, onlyUser, onlySession })) {
    checkId(parameterName, id);
  }
  if (isConfinedToGroups(request)) checkGroupConfinement(request);
  if (scopes.length === 0 && !request.staffId)
    throw new ApiError("BAD_USER_INPUT", "scopes is empty; a key needs at least one scope.");
  if (scopes.includes("ADMIN") && isConfined(request)) {
    throw new ApiError("BAD_USER_INPUT", "An ADMIN key can't be confined, since it can create other keys.");
  }
  if (scopes.includes("IDENTIFY") && (onlyUser ?? onlySession) !== null) {
    throw new ApiError(
      "BAD_USER_INPUT",
      "An IDENTIFY key can't be confined to a user or a session, since its results name other users.",
    );
  }
}

/** Generates a secret and stores an API key for it, or a token or ticket if `request.kind` says so. */
export async function issueCredential(
  db: Database,
  institutionId: number,
  request: KeyRequest & Partial<CredentialOrigin>,
): Promise<IssuedKey> {
  checkKeyRequest(request);
  const secret = `kw_${randomBytes(SECRET_BYTES).toString("base64url")}`;
  const scopes = [...new Set(request.scopes)];
  const onlyGroups = [...new Set(request.onlyGroups)];
  return {
    secret,
    key: await insertCredential(db, { ...request, scopes, onlyGroups, institutionId, hash: hashSecret(secret) }),
  };
}

export async function createApiKey({ db }: App, actor: Actor, request: KeyRequest): Promise<IssuedKey> {
  return issueCredential(db, actor.institutionId, request);
}

export async function listApiKeys({ db }: App, actor: Actor): Promise<ApiKeyRecord[]> {
  return listInstitutionApiKeys(db, actor.institutionId);
}

export async function revokeApiKey({ db, journal }: App, { institutionId }: Actor, id: string): Promise<ApiKeyRecord> {
  checkLabel("The key ID", id);
  await markCredentialRevoked(db, institutionId, id);
  await journal.flush();
  const key = await findCredential(db, institutionId, id);
  if (!key) throw createNotFoundError("key", id);
  return key;
}
