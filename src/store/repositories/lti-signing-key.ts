import { parsePrivateJwk, type PrivateJwk } from "../codecs/lti.js";
import { type Database, getClient } from "../database/client.js";

const SINGLETON_ROW = { id: 1 };

export async function findSigningKey(db: Database): Promise<PrivateJwk | null> {
  const row = await getClient(db).ltiSigningKey.findUnique({ where: SINGLETON_ROW });
  return row && parsePrivateJwk(row.privateJwk);
}

/** Stores `candidateJwk` unless a key exists. Returns the stored key, so that concurrent callers agree on one. */
export async function insertSigningKeyIfAbsent(db: Database, candidateJwk: object): Promise<PrivateJwk> {
  const data = { ...SINGLETON_ROW, privateJwk: parsePrivateJwk(candidateJwk) };
  await getClient(db).ltiSigningKey.createMany({ data, skipDuplicates: true });
  const row = await getClient(db).ltiSigningKey.findUniqueOrThrow({ where: SINGLETON_ROW });
  return parsePrivateJwk(row.privateJwk);
}
