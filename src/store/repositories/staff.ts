import { type Database, getClient } from "../database/client.js";
import type { ApiKeyRecord, StaffRecord } from "../records.js";

export interface StaffWithRoles extends StaffRecord {
  /** The roles, oldest first. */
  credentials: ApiKeyRecord[];
}

const WITH_ROLES = {
  credentials: { where: { kind: "ROLE", revokedAt: null }, orderBy: { createdAt: "asc" } },
} as const;

/** Returns false if the institution has a staff member with the same `email`. */
export async function insertStaffMember(
  db: Database,
  data: Pick<StaffRecord, "id" | "institutionId" | "name" | "email">,
): Promise<boolean> {
  return (await getClient(db).staffMember.createMany({ data, skipDuplicates: true })).count > 0;
}

export function findStaffMember(
  db: Database,
  institutionId: number,
  key: { id: string } | { email: string } | { subject: string },
): Promise<StaffWithRoles | null> {
  return getClient(db).staffMember.findFirst({ where: { institutionId, ...key }, include: WITH_ROLES });
}

export function listStaffMembers(db: Database, institutionId: number): Promise<StaffWithRoles[]> {
  return getClient(db).staffMember.findMany({
    where: { institutionId },
    include: WITH_ROLES,
    orderBy: { name: "asc" },
  });
}

/** Searches all institutions. */
export function listStaffWithPassword(db: Database, email: string): Promise<StaffRecord[]> {
  return getClient(db).staffMember.findMany({
    where: { email, passwordHash: { not: null } },
    orderBy: { institutionId: "asc" },
  });
}

export async function hasStaffPasswords(db: Database): Promise<boolean> {
  return (await getClient(db).staffMember.findFirst({ where: { passwordHash: { not: null } } })) !== null;
}

/** Leaves undefined fields unchanged. Does nothing if the staff member doesn't exist. */
export async function applyStaffChanges(
  db: Database,
  id: string,
  data: Partial<Pick<StaffRecord, "name" | "subject" | "passwordHash" | "lastSignInAt">>,
): Promise<void> {
  await getClient(db).staffMember.updateMany({ where: { id }, data });
}

export async function clearStaffSubjects(db: Database, institutionId: number): Promise<void> {
  await getClient(db).staffMember.updateMany({ where: { institutionId }, data: { subject: null } });
}

/** The foreign key cascades to their roles, tokens and invitations. */
export async function deleteStaffMember(db: Database, id: string): Promise<void> {
  await getClient(db).staffMember.deleteMany({ where: { id } });
}

/** Deletes a staff member's sign-in tokens (TOKEN) or invitations (TICKET). */
export async function deleteStaffCredentials(db: Database, staffId: string, kind: "TOKEN" | "TICKET"): Promise<void> {
  await getClient(db).apiKey.deleteMany({ where: { staffId, kind } });
}
