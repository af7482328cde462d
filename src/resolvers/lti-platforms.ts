import { Arg, Args, Ctx, Mutation, Query, Resolver } from "type-graphql";
import { createInvitation } from "../services/lti/dynamic-registration.js";
import {
  listPlatforms,
  type PlatformChanges,
  type PlatformKey,
  type PlatformRegistration,
  registerPlatform,
  updatePlatform,
} from "../services/lti/platforms.js";
import type { PlatformRecord } from "../services/lti/types.js";
import { RequireScope } from "../schema/access.js";
import {
  LtiPlatform,
  LtiPlatformArgs,
  LtiPlatformChanges,
  LtiPlatformInput,
  LtiRegistrationLink,
} from "../schema/lti-platform.js";
import type { Context } from "./context.js";
import { AuditChange } from "./middleware/audit-change.js";

@Resolver()
export class LtiPlatformResolver {
  @RequireScope("ADMIN")
  @Query(() => [LtiPlatform], { description: "The institution's learning platforms, oldest first." })
  ltiPlatforms(@Ctx() { app, actor }: Context): Promise<PlatformRecord[]> {
    return listPlatforms(app, actor);
  }

  @RequireScope("ADMIN")
  @AuditChange()
  @Mutation(() => LtiPlatform, { description: "Registers a learning platform manually." })
  registerLtiPlatform(
    @Arg("input", () => LtiPlatformInput, { description: "The platform." }) input: PlatformRegistration,
    @Ctx() { app, actor }: Context,
  ): Promise<PlatformRecord> {
    return registerPlatform(app, actor.institutionId, input);
  }

  @RequireScope("ADMIN")
  @AuditChange()
  @Mutation(() => LtiPlatform, { description: "Changes a platform. Disabling it signs its users out." })
  updateLtiPlatform(
    @Args(() => LtiPlatformArgs) key: PlatformKey,
    @Arg("input", () => LtiPlatformChanges, { description: "What to change." }) input: PlatformChanges,
    @Ctx() { app, actor }: Context,
  ): Promise<PlatformRecord> {
    return updatePlatform(app, actor, key, input);
  }

  @RequireScope("ADMIN")
  @AuditChange()
  @Mutation(() => LtiRegistrationLink, {
    description: "Creates a link for dynamic registration. Keep it secret: its platform may sign anybody in.",
  })
  createLtiRegistrationLink(@Ctx() { app, actor }: Context): Promise<LtiRegistrationLink> {
    return createInvitation(app, actor, app.settings.publicUrl ?? "");
  }
}
