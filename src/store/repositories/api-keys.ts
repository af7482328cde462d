// API keys, tokens, tickets and roles. All are rows of the table `ApiKey`, which stores only a hash of the secret.
import type { Actor, Confinement, Scope } from "../../common/actor.js";
import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import type { ApiKeyRecord } from "../records.js";

/** How a credential was issued. A token acts as `actorId`, and is valid only while the credential `parentId` is. */
export type CredentialOrigin = Pick<ApiKeyRecord, "kind" | "actorId" | "parentId" | "staffId" | "roleKind">;

export interface NewCredential extends Confinement, Partial<CredentialOrigin> {
  institutionId: number;
  hash: string;
  name: string;
  scopes: Scope[];
  onlyGroups?: string[];
  expiresAt?: Date | null;
}

/** An actor that was authenticated by a credential. */
export interface Caller extends Actor {
  credentialId: string;
  kind: ApiKeyRecord["kind"];
  /** The API key that the credential is, or descends from. Null for a token from a launch or a ticket. */
  keyId: string | null;
  /** The earliest of the expiry times of the credential and its ancestors. */
  expiresAt: Date | null;
  allowedOrigins: string[];
  /** Set for a staff member's credential, which gets its scopes and confinement from the role `roleId`. */
  staffId: string | null;
  roleId?: string;
}

/**
 * `isRevoked` is true if the credential or an ancestor was revoked. There are at most two ancestors: a recorder token's
 * parent may be a sign-in token, whose parent is an API key.
 */
export async function findCallerByHash(db: Database, hash: string): Promise<(Caller & { isRevoked: boolean }) | null> {
  const [caller] = await getClient(db).$queryRaw<(Caller & { isRevoked: boolean })[]>`${PREPARED}
    SELECT coalesce(k."actorId", k.id) AS id, k.name, k."institutionId", k.scopes::text[],
      k."onlyCourse", k."onlyUser", k."onlySession", k."onlyGroups", k."staffId",
      k.id AS "credentialId", k.kind::text, i."allowedOrigins",
      CASE 'API_KEY' WHEN k.kind::text THEN k.id WHEN parent.kind::text THEN parent.id ELSE grandparent.id END AS "keyId",
      parent."onlyCourse" IS NOT NULL AND parent."onlyUser" IS NULL AS "hasCourseLevelParent",
      least(k."expiresAt", parent."expiresAt", grandparent."expiresAt") AS "expiresAt",
      coalesce(k."revokedAt", parent."revokedAt", grandparent."revokedAt") IS NOT NULL AS "isRevoked"
    FROM "ApiKey" k JOIN "Institution" i ON i.id = k."institutionId"
    LEFT JOIN "ApiKey" parent ON parent.id = k."parentId" LEFT JOIN "ApiKey" grandparent ON grandparent.id = parent."parentId"
    WHERE k.hash = ${hash}`;
  return caller ?? null;
}

export async function insertCredential(db: Database, credential: NewCredential): Promise<ApiKeyRecord> {
  return getClient(db).apiKey.create({ data: credential });
}

/** Stores the key from KEYWITNESS_ADMIN_KEY, and deletes any key from an earlier value of that variable. */
export async function replaceEnvironmentKey(transaction: Database, key: NewCredential): Promise<void> {
  await getClient(transaction).apiKey.deleteMany({ where: { fromEnvironment: true, hash: { not: key.hash } } });
  await getClient(transaction).apiKey.createMany({ data: { ...key, fromEnvironment: true }, skipDuplicates: true });
}

export async function findCredential(db: Database, institutionId: number, id: string): Promise<ApiKeyRecord | null> {
  return getClient(db).apiKey.findFirst({ where: { id, institutionId } });
}

/** Returns the oldest first, without tokens or tickets. */
export async function listInstitutionApiKeys(db: Database, institutionId: number): Promise<ApiKeyRecord[]> {
  return getClient(db).apiKey.findMany({ where: { institutionId, kind: "API_KEY" }, orderBy: { createdAt: "asc" } });
}

/** Revoked and expired keys count. */
export async function hasAdminKey(db: Database, institutionId: number): Promise<boolean> {
  return (
    (await getClient(db).apiKey.count({ where: { institutionId, kind: "API_KEY", scopes: { has: "ADMIN" } } })) > 0
  );
}

/** Keeps `revokedAt` if it is already set. */
export async function markCredentialRevoked(db: Database, institutionId: number, id: string): Promise<void> {
  await getClient(db).apiKey.updateMany({
    where: { id, institutionId, revokedAt: null },
    data: { revokedAt: new Date() },
  });
}

/** Returns false if there was no such credential. */
export async function deleteCredential(db: Database, id: string): Promise<boolean> {
  return (await getClient(db).apiKey.deleteMany({ where: { id } })).count > 0;
}

/** The foreign key cascades to the tokens that it created. */
export async function deleteTokenByHash(db: Database, hash: string): Promise<void> {
  await getClient(db).apiKey.deleteMany({ where: { hash, kind: "TOKEN" } });
}
