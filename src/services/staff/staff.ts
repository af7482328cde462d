// The people who sign in under their own names, and their roles.
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Actor, type Scope, SCOPES, UNCONFINED } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkId, checkLabel, checkLimit, idSchema, parseOrThrow } from "../../common/validation.js";
import { type Database, runTransaction } from "../../store/database/handle.js";
import type { ApiKeyRecord, RoleKind } from "../../store/records.js";
import { deleteCredential } from "../../store/repositories/api-keys.js";
import { findVisibleCourse } from "../../store/repositories/lookups.js";
import {
  deleteStaffMember,
  findStaffMember,
  insertStaffMember,
  listStaffMembers,
  type StaffWithRoles,
} from "../../store/repositories/staff.js";
import type { App } from "../app.js";
import { GROUP_SCOPES, issueCredential } from "../auth/api-keys.js";
import type { Caller } from "../auth/authenticate.js";

export type { RoleKind, StaffWithRoles };

export const SCOPES_BY_ROLE_KIND: Record<RoleKind, readonly Scope[]> = {
  ADMIN: SCOPES,
  TEACHER: ["VERIFY", "IDENTIFY", "READ_TEXT", "REVIEW", "ENROLL"],
  ANALYST: ["VERIFY", "IDENTIFY", "READ_TEXT"],
};

export interface RoleRequest {
  kind: RoleKind;
  courseId?: string | null;
  groups?: readonly string[] | null;
}

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(idSchema.regex(/^[^\s@]+@[^\s@]+$/, "must be an email address"));

export async function getStaffMember(db: Database, { institutionId }: Actor, id: string): Promise<StaffWithRoles> {
  checkLabel("The staff member's ID", id);
  const member = await findStaffMember(db, institutionId, { id });
  if (!member) throw createNotFoundError("staff member", id);
  return member;
}

export function listStaff({ db }: App, { institutionId }: Actor): Promise<StaffWithRoles[]> {
  return listStaffMembers(db, institutionId);
}

/** Empty unless the caller is a staff member. */
export async function listOwnRoles({ db }: App, caller: Caller): Promise<ApiKeyRecord[]> {
  return caller.staffId === null ? [] : (await getStaffMember(db, caller, caller.staffId)).credentials;
}

/** Does nothing if the member has an equal role. */
async function insertRole(
  db: Database,
  actor: Actor,
  staffId: string,
  { kind, courseId, groups }: RoleRequest,
): Promise<void> {
  const [onlyCourse, onlyGroups] = [courseId ?? null, [...new Set(groups)].sort()];
  checkId("courseId", onlyCourse);
  if (kind === "ADMIN" && onlyCourse !== null) {
    throw new ApiError("BAD_USER_INPUT", "An ADMIN role is for the whole institution, so it takes no courseId.");
  }
  if (onlyCourse !== null && !(await findVisibleCourse(db, actor, onlyCourse)))
    throw createNotFoundError("course", onlyCourse);
  const { credentials: roles } = await getStaffMember(db, actor, staffId);
  const roleKey = JSON.stringify([kind, onlyCourse, onlyGroups]);
  if (roles.some((role) => JSON.stringify([role.roleKind, role.onlyCourse, role.onlyGroups]) === roleKey)) return;
  checkLimit("With this one, the staff member", roles.length + 1, LIMITS.rolesPerStaffMember, "roles");
  const scopes = SCOPES_BY_ROLE_KIND[kind].filter((scope) => onlyGroups.length === 0 || GROUP_SCOPES.includes(scope));
  const permissions = { ...UNCONFINED, onlyCourse, onlyGroups, scopes };
  await issueCredential(db, actor.institutionId, { ...permissions, name: kind, kind: "ROLE", roleKind: kind, staffId });
}

export async function addStaffMember(
  { db }: App,
  actor: Actor,
  { name, email, role }: { name: string; email: string; role: RoleRequest },
): Promise<StaffWithRoles> {
  const member = {
    id: `staff|${randomUUID()}`,
    institutionId: actor.institutionId,
    name: parseOrThrow(idSchema, name.trim(), "name"),
    email: parseOrThrow(emailSchema, email, "email"),
  };
  return runTransaction(db, async (transaction) => {
    if (!(await insertStaffMember(transaction, member))) {
      throw new ApiError("CONFLICT", "A staff member already has this email address. Give them another role instead.");
    }
    await insertRole(transaction, actor, member.id, role);
    return getStaffMember(transaction, actor, member.id);
  });
}

export async function grantRole(
  { db }: App,
  actor: Actor,
  staffId: string,
  role: RoleRequest,
): Promise<StaffWithRoles> {
  await insertRole(db, actor, staffId, role);
  return getStaffMember(db, actor, staffId);
}

export async function revokeRole(
  { db, journal }: App,
  actor: Actor,
  staffId: string,
  roleId: string,
): Promise<StaffWithRoles> {
  checkLabel("roleId", roleId);
  const { credentials: roles } = await getStaffMember(db, actor, staffId);
  if (!roles.some(({ id }) => id === roleId)) throw createNotFoundError("role", roleId);
  await deleteCredential(db, roleId);
  await journal.flush();
  return getStaffMember(db, actor, staffId);
}

/** Their name stays on their decisions and audit entries. `eraseUser` replaces it there too. */
export async function removeStaffMember({ db, journal }: App, actor: Actor, id: string): Promise<StaffWithRoles> {
  const member = await getStaffMember(db, actor, id);
  await deleteStaffMember(db, id);
  await journal.flush();
  return member;
}
