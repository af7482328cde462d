import { GraphQLJSONObject } from "graphql-scalars";
import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver } from "type-graphql";
import { requireScope } from "../common/actor.js";
import { AllowAnyScope, RequireScope } from "../schema/access.js";
import { type AuditEntry, AuditLogArgs, AuditPage } from "../schema/audit.js";
import { Institution } from "../schema/institution.js";
import { Consent, ConsentInput, Notice, NoticeInput } from "../schema/privacy.js";
import { listAuditLog } from "../services/privacy/audit-log.js";
import { getConsentStatus, getCurrentNotice, publishNotice, recordConsent } from "../services/privacy/consent.js";
import { exportUser } from "../services/privacy/user-export.js";
import type { Page } from "../services/queries/request-reader.js";
import type { Context } from "./context.js";
import { validatePageArgs } from "./middleware/pagination.js";
import { AuditChange } from "./middleware/audit-change.js";

@Resolver(() => Institution)
export class PrivacyResolver {
  @FieldResolver(() => Notice, { nullable: true, description: "The current notice." })
  notice(@Ctx() { app, actor }: Context): Promise<Notice | null> {
    return getCurrentNotice(app, actor.institutionId);
  }

  @RequireScope("ADMIN")
  @AuditChange()
  @Mutation(() => Notice, {
    description:
      "Publishes a new version of the notice. If its lawful basis is CONSENT, no user is recorded until they agree " +
      "to this version.",
  })
  publishNotice(
    @Arg("input", () => NoticeInput, { description: "The notice." }) input: NoticeInput,
    @Ctx() { app, actor }: Context,
  ): Promise<Notice> {
    return publishNotice(app, actor, input);
  }

  @AllowAnyScope()
  @Query(() => Consent, { description: "Whether a user's typing may be recorded." })
  consent(
    @Arg("userId", () => ID, { description: "The user, who need not exist yet." }) userId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<Consent> {
    return getConsentStatus(app, actor, userId);
  }

  @RequireScope("INGEST", "ADMIN")
  @Mutation(() => Consent, {
    description: "Records a user's consent, or its withdrawal. With a key confined to a course, it applies only there.",
  })
  recordConsent(
    @Arg("input", () => ConsentInput, { description: "The user's decision." }) input: ConsentInput,
    @Ctx() { app, actor }: Context,
  ): Promise<Consent> {
    return recordConsent(app, actor, input);
  }

  @RequireScope("ADMIN")
  @Query(() => GraphQLJSONObject, {
    description: "All data stored about a user. Requires the scope READ_TEXT as well.",
  })
  exportUser(
    @Arg("userId", () => ID, { description: "The user." }) userId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<object> {
    requireScope(actor, ["READ_TEXT"], "`exportUser`");
    return exportUser(app, actor, userId);
  }

  @RequireScope("ADMIN")
  @Query(() => AuditPage, { description: "Who viewed, identified, decided, exported or erased what, newest first." })
  auditLog(@Args(() => AuditLogArgs) args: AuditLogArgs, @Ctx() { app, actor }: Context): Promise<Page<AuditEntry>> {
    return listAuditLog(app, actor, validatePageArgs(args));
  }
}
