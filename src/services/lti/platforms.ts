import { z } from "zod";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { parseOrThrow } from "../../common/validation.js";
import { ltiIdSchema, secureUrlSchema } from "../../protocols/lti/schemas.js";
import { runTransaction } from "../../store/database/handle.js";
import { revokePlatformLaunchSessions } from "../../store/repositories/launch-sessions.js";
import { deletePlatformLoginStates } from "../../store/repositories/lti-login-states.js";
import {
  applyPlatformChanges,
  findPlatform,
  insertPlatform,
  listInstitutionPlatforms,
  type PlatformKey,
} from "../../store/repositories/lti-platforms.js";
import type { App } from "../app.js";
import type { PlatformRecord } from "./types.js";

export type { PlatformKey };

const registrationSchema = z.object({
  name: ltiIdSchema,
  issuer: secureUrlSchema,
  clientId: ltiIdSchema,
  deploymentIds: z.array(ltiIdSchema),
  authUrl: secureUrlSchema,
  tokenUrl: secureUrlSchema,
  tokenAudience: ltiIdSchema.nullish(),
  jwksUrl: secureUrlSchema,
  frameOrigins: z.array(secureUrlSchema.transform((url) => new URL(url).origin)).max(LIMITS.allowedOrigins),
});
export type PlatformRegistration = z.input<typeof registrationSchema>;

const KEY_FIELDS = { issuer: true, clientId: true } as const;
const platformKeySchema = registrationSchema.pick(KEY_FIELDS);
const changesSchema = registrationSchema.omit(KEY_FIELDS).extend({ enabled: z.boolean() }).partial();
export type PlatformChanges = z.input<typeof changesSchema>;

function describePlatform({ issuer, clientId }: PlatformKey): string {
  return `platform with issuer ${JSON.stringify(issuer)} and clientId ${JSON.stringify(clientId)}`;
}

export async function registerPlatform(
  { db }: App,
  institutionId: number,
  input: PlatformRegistration,
): Promise<PlatformRecord> {
  const registration = parseOrThrow(registrationSchema, input, "The platform");
  const platform = await insertPlatform(db, { ...registration, institutionId });
  if (!platform) throw new ApiError("CONFLICT", `A ${describePlatform(registration)} is already registered.`);
  return platform;
}

export function listPlatforms({ db }: App, { institutionId }: Actor): Promise<PlatformRecord[]> {
  return listInstitutionPlatforms(db, institutionId);
}

/** Disabling a platform also revokes its launch sessions and pending logins. */
export async function updatePlatform(
  { db }: App,
  { institutionId }: Actor,
  keyInput: PlatformKey,
  changesInput: PlatformChanges,
): Promise<PlatformRecord> {
  const key = parseOrThrow(platformKeySchema, keyInput, "The platform");
  const changes = parseOrThrow(changesSchema, changesInput, "The change");
  const platform = await findPlatform(db, institutionId, key);
  if (!platform) throw new ApiError("NOT_FOUND", `There is no ${describePlatform(key)}.`);
  return runTransaction(db, async (transaction) => {
    if (changes.enabled === false) {
      await revokePlatformLaunchSessions(transaction, platform);
      await deletePlatformLoginStates(transaction, platform.id);
    }
    return applyPlatformChanges(transaction, platform.id, changes);
  });
}
