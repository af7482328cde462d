// Operations of the server's operator, who has direct access to the database and therefore needs no API key.
import { type Actor, SCOPES, UNCONFINED } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { checkId } from "../../common/validation.js";
import { runTransaction } from "../../store/database/handle.js";
import { hasAdminKey, replaceEnvironmentKey } from "../../store/repositories/api-keys.js";
import {
  findInstitutionByName,
  findOrCreateInstitution,
  insertInstitution,
} from "../../store/repositories/institutions.js";
import type { App } from "../app.js";
import { hashSecret, issueCredential, type IssuedKey } from "../auth/api-keys.js";

export const DEFAULT_INSTITUTION_NAME = "default";

const ADMIN_KEY_REQUEST = { name: "admin", scopes: [...SCOPES], ...UNCONFINED, onlyGroups: [] };

/** Returns the actor for CLI commands. The default institution is created on first use. */
export async function getOperatorActor({ db }: App, institutionName: string): Promise<Actor> {
  const institution =
    institutionName === DEFAULT_INSTITUTION_NAME
      ? await findOrCreateInstitution(db, institutionName)
      : await findInstitutionByName(db, institutionName);
  if (!institution) throw createNotFoundError("institution", institutionName);
  return { ...ADMIN_KEY_REQUEST, id: "operator", name: "command line", institutionId: institution.id };
}

/** Returns the new institution's first admin key. */
export async function createInstitution({ db }: App, name: string): Promise<IssuedKey> {
  checkId("The institution name", name);
  return runTransaction(db, async (transaction) => {
    const institution = await insertInstitution(transaction, name);
    if (!institution) throw new ApiError("CONFLICT", `There is already an institution ${JSON.stringify(name)}.`);
    return issueCredential(transaction, institution.id, ADMIN_KEY_REQUEST);
  });
}

/**
 * Ensures that the default institution has an admin key. `configuredSecret` replaces any previously configured one.
 * Without it, a key is generated if there is none. Returns the secret only if this call generated it.
 */
export async function ensureAdminKey({ db }: App, configuredSecret: string | undefined): Promise<string | null> {
  return runTransaction(db, async (transaction) => {
    // This locks the institution's row, so servers that start concurrently generate only one key.
    const { id: institutionId } = await findOrCreateInstitution(transaction, DEFAULT_INSTITUTION_NAME);
    if (configuredSecret !== undefined) {
      const hash = hashSecret(configuredSecret);
      await replaceEnvironmentKey(transaction, { ...ADMIN_KEY_REQUEST, institutionId, hash });
      return null;
    }
    if (await hasAdminKey(transaction, institutionId)) return null;
    return (await issueCredential(transaction, institutionId, ADMIN_KEY_REQUEST)).secret;
  });
}
