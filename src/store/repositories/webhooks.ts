import type { VerificationResult } from "../../engine/decision/types.js";
import { parseTrustState } from "../codecs/trust-state.js";
import { parseVerificationResult } from "../codecs/verification-result.js";
import { type Database, getClient } from "../database/client.js";
import type { SessionRecord, WebhookRecord } from "../records.js";
import { hasFlaggedEarlierVersion } from "./versions.js";

/** The stored state from which a webhook payload about a session is built. */
export interface WebhookSubject {
  session: SessionRecord;
  externalIds: { sessionId: string; userId: string; courseId: string | null };
  verification: VerificationResult | null;
  /** The version that `verification` is about. */
  versionNumber: number | null;
  hasFlaggedEarlierVersion: boolean;
  /** Its keys are published, since it is sent unchanged. */
  trustState: object | null;
}

/** Returns the oldest first. */
export async function listInstitutionWebhooks(db: Database, institutionId: number): Promise<WebhookRecord[]> {
  return getClient(db).webhook.findMany({ where: { institutionId }, orderBy: { createdAt: "asc" } });
}

export async function findWebhook(db: Database, id: string): Promise<WebhookRecord | null> {
  return getClient(db).webhook.findUnique({ where: { id } });
}

export async function insertWebhook(
  db: Database,
  webhook: Pick<WebhookRecord, "institutionId" | "url" | "secret">,
): Promise<WebhookRecord> {
  return getClient(db).webhook.create({ data: webhook });
}

export async function deleteWebhookById(db: Database, id: string): Promise<void> {
  await getClient(db).webhook.deleteMany({ where: { id } });
}

/** Does nothing if the webhook has been deleted. */
export async function setWebhookLastFailure(db: Database, id: string, lastFailure: string | null): Promise<void> {
  await getClient(db).webhook.updateMany({ where: { id }, data: { lastFailure } });
}

export async function findWebhookSubject(db: Database, sessionId: number): Promise<WebhookSubject | null> {
  const row = await getClient(db).session.findUnique({
    where: { id: sessionId },
    include: { user: true, course: true, result: true, trust: true },
  });
  if (!row) return null;
  const { user, course, result, trust, ...session } = row;
  return {
    session,
    externalIds: { sessionId: session.externalId, userId: user.externalId, courseId: course?.externalId ?? null },
    verification: result && parseVerificationResult(result.verification),
    versionNumber: result && result.versionNumber,
    hasFlaggedEarlierVersion: session.versionNumber > 1 && (await hasFlaggedEarlierVersion(db, sessionId)),
    trustState: trust && parseTrustState(trust.state),
  };
}
