import { Arg, Ctx, ID, Mutation, Query, Resolver } from "type-graphql";
import { AllowAnyScope, RequireScope } from "../schema/access.js";
import { Actor, ApiKey, ApiKeyInput, IssuedKey, RecorderToken, RecorderTokenInput } from "../schema/keys.js";
import { createApiKey, listApiKeys, revokeApiKey } from "../services/auth/api-keys.js";
import { createRecorderToken } from "../services/auth/tokens.js";
import type { Context } from "./context.js";
import { AuditChange } from "./middleware/audit-change.js";

@Resolver()
export class KeyResolver {
  @AllowAnyScope()
  @Query(() => Actor, { description: "The caller that your credential identifies." })
  viewer(@Ctx() { actor }: Context): Actor {
    return actor;
  }

  @RequireScope("ADMIN")
  @Query(() => [ApiKey], { description: "The institution's keys, oldest first." })
  apiKeys(@Ctx() { app, actor }: Context): Promise<ApiKey[]> {
    return listApiKeys(app, actor);
  }

  @RequireScope("ADMIN")
  @AuditChange<IssuedKey>(({ key }) => key.id)
  @Mutation(() => IssuedKey, { description: "Creates an API key for this institution." })
  createApiKey(
    @Arg("input", () => ApiKeyInput, { description: "The key's settings." }) input: ApiKeyInput,
    @Ctx() { app, actor }: Context,
  ): Promise<IssuedKey> {
    const { courseId = null, userId = null, sessionId = null, groups, ...settings } = input;
    return createApiKey(app, actor, {
      ...settings,
      onlyCourse: courseId,
      onlyGroups: groups ?? [],
      onlyUser: userId,
      onlySession: sessionId,
    });
  }

  @RequireScope("ADMIN")
  @AuditChange<ApiKey>(({ id }) => id)
  @Mutation(() => ApiKey, { description: "Revokes a key, with immediate effect." })
  revokeApiKey(
    @Arg("id", () => ID, { description: "The key's ID, not its secret." }) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<ApiKey> {
    return revokeApiKey(app, actor, id);
  }

  @RequireScope("INGEST")
  @Mutation(() => RecorderToken, {
    description: "Creates a token for a browser. It can only send events to one session of one user.",
  })
  createRecorderToken(
    @Arg("input", () => RecorderTokenInput, { description: "The session and user that the token is for." })
    input: RecorderTokenInput,
    @Ctx() { app, actor }: Context,
  ): Promise<RecorderToken> {
    return createRecorderToken(app, actor, input);
  }
}
