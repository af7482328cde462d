import { type Database, getClient } from "../database/client.js";
import type { LoginStateRecord } from "../lti-records.js";

const WITH_PLATFORM = { platform: true } as const;

export function insertLoginState(db: Database, login: Omit<LoginStateRecord, "platform">): Promise<LoginStateRecord> {
  return getClient(db).ltiLoginState.create({ data: login, include: WITH_PLATFORM });
}

export function findUnexpiredLoginState(db: Database, state: string): Promise<LoginStateRecord | null> {
  const where = { state, expiresAt: { gt: new Date() } };
  return getClient(db).ltiLoginState.findFirst({ where, include: WITH_PLATFORM });
}

/** Returns false if there was no such login state. */
export async function deleteLoginState(db: Database, state: string): Promise<boolean> {
  const { count } = await getClient(db).ltiLoginState.deleteMany({ where: { state } });
  return count > 0;
}

export async function deleteExpiredLoginStates(db: Database): Promise<void> {
  await getClient(db).ltiLoginState.deleteMany({ where: { expiresAt: { lte: new Date() } } });
}

export async function deletePlatformLoginStates(db: Database, platformId: number): Promise<void> {
  await getClient(db).ltiLoginState.deleteMany({ where: { platformId } });
}
