import { Arg, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { NewWebhook, Webhook } from "../schema/webhooks.js";
import { createWebhook, deleteWebhook, listWebhooks } from "../services/webhooks/webhooks.js";
import type { Context } from "./context.js";
import { AuditChange } from "./middleware/audit-change.js";

@Resolver()
export class WebhookResolver {
  @RequireScope("ADMIN")
  @Query(() => [Webhook], { description: "The institution's webhooks, oldest first." })
  webhooks(@Ctx() { app, actor }: Context): Promise<Webhook[]> {
    return listWebhooks(app, actor);
  }

  @RequireScope("ADMIN")
  @AuditChange<NewWebhook>(({ webhook }) => webhook.id)
  @Mutation(() => NewWebhook, {
    description: "Registers a URL that results are posted to, signed as the Standard Webhooks specification describes.",
  })
  async createWebhook(
    @Arg("url", () => String, { description: "A public https URL." }) url: string,
    @Ctx() { app, actor }: Context,
  ): Promise<NewWebhook> {
    const webhook = await createWebhook(app, actor, url);
    return { secret: webhook.secret, webhook };
  }

  @RequireScope("ADMIN")
  @AuditChange<Webhook>(({ id }) => id)
  @Mutation(() => Webhook, { description: "Deletes a webhook and cancels its pending deliveries." })
  deleteWebhook(
    @Arg("id", () => ID, { description: "The webhook." }) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<Webhook> {
    return deleteWebhook(app, actor, id);
  }
}
