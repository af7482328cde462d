import { Arg, Ctx, FieldResolver, Mutation, Query, Resolver } from "type-graphql";
import { AllowAnyScope, RequireScope } from "../schema/access.js";
import { Institution, InstitutionInput } from "../schema/institution.js";
import { getInstitution, updateInstitution } from "../services/institutions/settings.js";
import type { Context } from "./context.js";
import { AuditChange } from "./middleware/audit-change.js";

@Resolver(() => Institution)
export class InstitutionResolver {
  @AllowAnyScope()
  @Query(() => Institution, { description: "The institution that your credential belongs to." })
  institution(@Ctx() { app, actor }: Context): Promise<Institution> {
    return getInstitution(app, actor);
  }

  @RequireScope("ADMIN")
  @AuditChange()
  @Mutation(() => Institution, { description: "Changes the institution's settings." })
  updateInstitution(
    @Arg("input", () => InstitutionInput, { description: "The changes." }) input: InstitutionInput,
    @Ctx() { app, actor }: Context,
  ): Promise<Institution> {
    return updateInstitution(app, actor, input);
  }

  @RequireScope("ADMIN")
  @FieldResolver(() => String, {
    nullable: true,
    description: "The server's KEYWITNESS_PUBLIC_URL. Null if it is not set.",
  })
  publicUrl(@Ctx() { app }: Context): string | null {
    return app.settings.publicUrl ?? null;
  }
}
