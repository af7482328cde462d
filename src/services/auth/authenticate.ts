import { greatest } from "d3-array";
import { SCOPES } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import type { ApiKeyRecord } from "../../store/records.js";
import { type Caller, findCallerByHash } from "../../store/repositories/api-keys.js";
import { findStaffMember } from "../../store/repositories/staff.js";
import type { App } from "../app.js";
import { hashSecret } from "./api-keys.js";

export type { Caller };

/**
 * Returns the caller for a valid API key, token or ticket. Nothing is cached, so that a revocation takes effect
 * immediately on every server.
 */
export async function resolveCredential({ db }: App, secret: string | undefined): Promise<Caller> {
  if (!secret) throw new ApiError("UNAUTHENTICATED", "Send an API key in the header `Authorization: Bearer KEY`.");
  const caller = await findCallerByHash(db, hashSecret(secret));
  if (!caller) throw new ApiError("UNAUTHENTICATED", "This key is unknown.");
  if (caller.isRevoked) throw new ApiError("UNAUTHENTICATED", "This key was revoked.");
  if (caller.expiresAt && caller.expiresAt <= new Date()) {
    throw new ApiError("UNAUTHENTICATED", "This key has expired.");
  }
  return caller;
}

/** Roles are read for each request, so that a change applies at once. A staff member without any has no scopes. */
async function applyStaffRole({ db }: App, caller: Caller, staffId: string, requestedRoleId?: string): Promise<Caller> {
  const roles = (await findStaffMember(db, caller.institutionId, { id: staffId }))?.credentials ?? [];
  const role = roles.find(({ id }) => id === requestedRoleId) ?? greatest(roles, rankRole);
  if (!role) return caller;
  return { ...caller, roleId: role.id, scopes: role.scopes, onlyCourse: role.onlyCourse, onlyGroups: role.onlyGroups };
}

/** An institution-wide role ranks above any of a course. */
function rankRole({ scopes, onlyCourse }: ApiKeyRecord): number {
  return scopes.length + (onlyCourse === null ? SCOPES.length : 0);
}

/**
 * Authenticates an API request, for which a ticket isn't accepted. A staff member acts in the role `roleId` if they hold
 * it, and otherwise in their widest role.
 */
export async function authenticateCaller(app: App, secret: string | undefined, roleId?: string): Promise<Caller> {
  const caller = await resolveCredential(app, secret);
  if (caller.kind === "TICKET") throw new ApiError("UNAUTHENTICATED", "A ticket is valid only for signing in.");
  return caller.staffId === null ? caller : applyStaffRole(app, caller, caller.staffId, roleId);
}
