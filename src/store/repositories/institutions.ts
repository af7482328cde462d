import { type Database, getClient } from "../database/client.js";
import type { InstitutionRecord } from "../records.js";

/** An undefined property leaves its column unchanged. */
export type InstitutionUpdate = Partial<
  Pick<InstitutionRecord, "allowedOrigins" | "storagePolicy" | "retentionDays" | "enrolledRetentionDays">
>;

export async function getInstitutionById(db: Database, id: number): Promise<InstitutionRecord> {
  return getClient(db).institution.findUniqueOrThrow({ where: { id } });
}

export async function findInstitutionByName(db: Database, name: string): Promise<InstitutionRecord | null> {
  return getClient(db).institution.findUnique({ where: { name } });
}

/** The upsert always writes the row, so within a transaction it also locks it. */
export async function findOrCreateInstitution(db: Database, name: string): Promise<InstitutionRecord> {
  return getClient(db).institution.upsert({ where: { name }, create: { name }, update: { name } });
}

/** Returns null if an institution with that name exists. */
export async function insertInstitution(db: Database, name: string): Promise<InstitutionRecord | null> {
  const [institution] = await getClient(db).institution.createManyAndReturn({ data: { name }, skipDuplicates: true });
  return institution ?? null;
}

export async function updateInstitutionSettings(
  db: Database,
  id: number,
  update: InstitutionUpdate,
): Promise<InstitutionRecord> {
  return getClient(db).institution.update({ where: { id }, data: update });
}

export async function countInstitutionsAllowingOrigin(db: Database, origin: string): Promise<number> {
  return getClient(db).institution.count({ where: { allowedOrigins: { has: origin } } });
}

export async function listInstitutionUserIds(db: Database, institutionId: number): Promise<number[]> {
  const users = await getClient(db).user.findMany({ where: { institutionId }, select: { id: true } });
  return users.map(({ id }) => id);
}
