import { type Database, getClient } from "../database/client.js";
import type { IdentityProviderRecord } from "../records.js";

export function findIdentityProvider(db: Database, institutionId: number): Promise<IdentityProviderRecord | null> {
  return getClient(db).identityProvider.findUnique({ where: { institutionId } });
}

/** Returns the providers of all institutions. */
export function listIdentityProviders(db: Database): Promise<IdentityProviderRecord[]> {
  return getClient(db).identityProvider.findMany({ orderBy: { name: "asc" } });
}

export function upsertIdentityProvider(
  db: Database,
  provider: IdentityProviderRecord,
): Promise<IdentityProviderRecord> {
  return getClient(db).identityProvider.upsert({
    where: { institutionId: provider.institutionId },
    create: provider,
    update: provider,
  });
}

/** Returns false if the institution had none. */
export async function deleteIdentityProvider(db: Database, institutionId: number): Promise<boolean> {
  return (await getClient(db).identityProvider.deleteMany({ where: { institutionId } })).count > 0;
}
