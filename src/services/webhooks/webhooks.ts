import { randomBytes, randomUUID } from "node:crypto";
import type { Actor } from "../../common/actor.js";
import { createNotFoundError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkLabel, checkLimit } from "../../common/validation.js";
import { checkTargetUrl } from "../../protocols/outbound-http.js";
import type { Database } from "../../store/database/handle.js";
import type { JobPayloads } from "../../store/job-queue.js";
import type { SessionRecord, WebhookRecord } from "../../store/records.js";
import { deleteWebhookById, insertWebhook, listInstitutionWebhooks } from "../../store/repositories/webhooks.js";
import type { App } from "../app.js";

const SECRET_BYTES = 32;

export async function listWebhooks({ db }: App, actor: Actor): Promise<WebhookRecord[]> {
  return listInstitutionWebhooks(db, actor.institutionId);
}

export async function createWebhook(app: App, actor: Actor, url: string): Promise<WebhookRecord> {
  checkLabel("url", url);
  checkTargetUrl(app, url);
  const webhookCount = (await listWebhooks(app, actor)).length + 1;
  checkLimit("With this one, the institution", webhookCount, LIMITS.webhooksPerInstitution, "webhooks");
  const secret = `whsec_${randomBytes(SECRET_BYTES).toString("base64")}`;
  return insertWebhook(app.db, { institutionId: actor.institutionId, url, secret });
}

export async function deleteWebhook(app: App, actor: Actor, id: string): Promise<WebhookRecord> {
  const webhook = (await listWebhooks(app, actor)).find((candidate) => candidate.id === id);
  if (!webhook) throw createNotFoundError("webhook", id);
  await deleteWebhookById(app.db, id);
  return webhook;
}

/** Queues a delivery job for each of the institution's webhooks. The jobs exist only if `transaction` commits. */
export async function enqueueWebhookEvent(
  app: App,
  transaction: Database,
  type: JobPayloads["webhook"]["type"],
  session: SessionRecord,
): Promise<void> {
  const webhooks = await listInstitutionWebhooks(transaction, session.institutionId);
  const event = { type, sessionId: session.id, userId: session.userId, timestamp: new Date().toISOString() };
  const deliveries = webhooks.map(({ id }) => ({ ...event, webhookId: id, messageId: randomUUID() }));
  await app.jobs.enqueueJobs(transaction, "webhook", deliveries);
}
