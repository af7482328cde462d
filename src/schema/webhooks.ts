import { Field, ID, ObjectType } from "type-graphql";
import { RequireScope } from "./access.js";

@RequireScope("ADMIN")
@ObjectType({ description: "A URL that results are posted to. The payloads contain no typed text." })
export class Webhook {
  @Field(() => ID, { description: "The webhook's ID." })
  id!: string;

  @Field(() => String, { description: "The URL that deliveries are posted to." })
  url!: string;

  @Field(() => String, { nullable: true, description: "Why the latest delivery failed. Null if it didn't fail." })
  lastFailure!: string | null;

  @Field(() => Date, { description: "When it was created." })
  createdAt!: Date;
}

@RequireScope("ADMIN")
@ObjectType({ description: "A newly created webhook." })
export class NewWebhook {
  @Field(() => String, { description: "The secret that deliveries are signed with. It can't be retrieved again." })
  secret!: string;

  @Field(() => Webhook, { description: "The webhook." })
  webhook!: Webhook;
}
