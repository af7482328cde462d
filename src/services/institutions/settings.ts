import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkCount } from "../../common/validation.js";
import type { InstitutionRecord } from "../../store/records.js";
import { getInstitutionById, updateInstitutionSettings } from "../../store/repositories/institutions.js";
import type { App } from "../app.js";
import { parseOrigins } from "./allowed-origins.js";

/** An undefined setting is unchanged. So is a null one, except for the retention periods, where null means no limit. */
export interface InstitutionChanges {
  allowedOrigins?: string[] | null;
  storagePolicy?: InstitutionRecord["storagePolicy"] | null;
  retentionDays?: number | null;
  enrolledRetentionDays?: number | null;
}

function checkRetentionDays(parameterName: string, days: number | null | undefined): void {
  if (days === null || days === undefined) return;
  if (days < 1) {
    throw new ApiError("BAD_USER_INPUT", `${parameterName} is ${days}; it must be at least 1, or null for no limit.`);
  }
  checkCount(parameterName, days, LIMITS.retentionDays);
}

export async function getInstitution({ db }: App, actor: Actor): Promise<InstitutionRecord> {
  return getInstitutionById(db, actor.institutionId);
}

/** Setting a retention period also queues a maintenance job, which applies it. */
export async function updateInstitution(
  { db, jobs }: App,
  actor: Actor,
  { allowedOrigins, storagePolicy, retentionDays, enrolledRetentionDays }: InstitutionChanges,
): Promise<InstitutionRecord> {
  checkRetentionDays("retentionDays", retentionDays);
  checkRetentionDays("enrolledRetentionDays", enrolledRetentionDays);
  if (storagePolicy === "SECRET") {
    throw new ApiError("BAD_USER_INPUT", "storagePolicy SECRET applies only to phrases: see declareSecretPhrase.");
  }
  const institution = await updateInstitutionSettings(db, actor.institutionId, {
    allowedOrigins: allowedOrigins ? parseOrigins(allowedOrigins) : undefined,
    storagePolicy: storagePolicy ?? undefined,
    retentionDays,
    enrolledRetentionDays,
  });
  if (retentionDays || enrolledRetentionDays) await jobs.enqueueJobs(db, "upkeep", [{}]);
  return institution;
}
