import { Webhook as WebhookSigner } from "standardwebhooks";
import { ApiError } from "../../common/errors.js";
import { REVIEW_PRIORITY } from "../../engine/decision/parameters.js";
import { fetchOutbound } from "../../protocols/outbound-http.js";
import type { JobPayloads } from "../../store/job-queue.js";
import type { WebhookRecord } from "../../store/records.js";
import {
  findWebhook,
  findWebhookSubject,
  setWebhookLastFailure,
  type WebhookSubject,
} from "../../store/repositories/webhooks.js";
import type { App } from "../app.js";
import { describeFinding } from "../recognition/findings.js";

type Delivery = JobPayloads["webhook"];

/** Builds the payload's `data`. Returns null if the trust state or the result no longer exists. */
function buildEventData(type: Delivery["type"], subject: WebhookSubject): object | null {
  const { session, externalIds, verification, trustState } = subject;
  if (type === "session.trust_alarm") return trustState && { ...externalIds, ...trustState };
  if (!verification) return null;
  const { finding, verdict, score, coverage, accountedFor, reasons, engineVersion } = verification;
  const needsALook = session.pendingReviewPriority >= REVIEW_PRIORITY.NEEDS_A_LOOK;
  return {
    ...externalIds,
    version: subject.versionNumber,
    finding: describeFinding(finding),
    verdict,
    score,
    coverage,
    accountedFor,
    reasons,
    needsALook,
    hasFlaggedEarlierVersion: subject.hasFlaggedEarlierVersion,
    engineVersion,
  };
}

/** Signs the message as https://www.standardwebhooks.com specifies. */
async function postSignedMessage(
  app: App,
  { url, secret }: WebhookRecord,
  messageId: string,
  body: string,
): Promise<void> {
  const sentAt = new Date();
  const headers = {
    "content-type": "application/json",
    "webhook-id": messageId,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1_000)),
    "webhook-signature": new WebhookSigner(secret).sign(messageId, sentAt, body),
  };
  const response = await fetchOutbound(app, url, { method: "POST", headers, body });
  await response.body?.cancel();
  if (!response.ok) throw new ApiError("TRY_LATER", `The endpoint responded with HTTP status ${response.status}.`);
}

/**
 * Handles a `webhook` job, and throws if the delivery fails, so that the job is retried. Each attempt reads the
 * session again, so a retry never sends stale or erased data.
 */
export async function deliverWebhookEvent(app: App, delivery: Delivery): Promise<void> {
  const { webhookId, sessionId, messageId, type, timestamp } = delivery;
  const [webhook, subject] = await Promise.all([findWebhook(app.db, webhookId), findWebhookSubject(app.db, sessionId)]);
  const data = subject && buildEventData(type, subject);
  if (!webhook || !data) return;
  try {
    await postSignedMessage(app, webhook, messageId, JSON.stringify({ type, timestamp, data }));
    if (webhook.lastFailure !== null) await setWebhookLastFailure(app.db, webhookId, null);
  } catch (error) {
    if (error instanceof ApiError) await setWebhookLastFailure(app.db, webhookId, error.message);
    throw error;
  }
}
