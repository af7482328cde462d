import { type Database, getClient } from "../database/client.js";
import type { Device } from "../records.js";

/** Returns the stream's ID. Stores `device` only if the stream has none yet. The session must be locked. */
export async function findOrCreateStream(
  transaction: Database,
  sessionId: number,
  externalId: string,
  device?: Device,
): Promise<number> {
  const client = getClient(transaction);
  const existing = await client.stream.findUnique({ where: { sessionId_externalId: { sessionId, externalId } } });
  const data = { device: device && { ...device } };
  if (!existing) return (await client.stream.create({ data: { sessionId, externalId, ...data } })).id;
  if (device && existing.device === null) await client.stream.update({ where: { id: existing.id }, data });
  return existing.id;
}

export function countStreams(db: Database, sessionId: number): Promise<number> {
  return getClient(db).stream.count({ where: { sessionId } });
}
