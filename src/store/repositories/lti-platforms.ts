import { type Database, getClient } from "../database/client.js";
import type { PlatformRecord } from "../lti-records.js";

export type PlatformKey = Pick<PlatformRecord, "issuer" | "clientId">;

type NewPlatform = Omit<PlatformRecord, "id" | "createdAt" | "enabled" | "lastLaunchAt" | "tokenAudience"> & {
  tokenAudience?: string | null;
};

type PlatformChanges = Partial<Omit<PlatformRecord, "id" | "createdAt" | "institutionId" | keyof PlatformKey>>;

/** Returns null if a platform with the same `issuer` and `clientId` exists. */
export async function insertPlatform(db: Database, platform: NewPlatform): Promise<PlatformRecord | null> {
  const [inserted] = await getClient(db).ltiPlatform.createManyAndReturn({ data: platform, skipDuplicates: true });
  return inserted ?? null;
}

export function findPlatform(db: Database, institutionId: number, key: PlatformKey): Promise<PlatformRecord | null> {
  return getClient(db).ltiPlatform.findFirst({ where: { institutionId, issuer: key.issuer, clientId: key.clientId } });
}

export function listInstitutionPlatforms(db: Database, institutionId: number): Promise<PlatformRecord[]> {
  return getClient(db).ltiPlatform.findMany({ where: { institutionId }, orderBy: { id: "asc" } });
}

/** Searches all institutions. If `clientId` is undefined, any client ID matches. */
export function listEnabledPlatforms(db: Database, issuer: string, clientId?: string): Promise<PlatformRecord[]> {
  return getClient(db).ltiPlatform.findMany({ where: { issuer, clientId, enabled: true } });
}

export function applyPlatformChanges(db: Database, id: number, changes: PlatformChanges): Promise<PlatformRecord> {
  return getClient(db).ltiPlatform.update({ where: { id }, data: changes });
}

export async function setLastLaunchTime(db: Database, id: number): Promise<void> {
  await getClient(db).ltiPlatform.updateMany({ where: { id }, data: { lastLaunchAt: new Date() } });
}
