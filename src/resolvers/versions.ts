import { Ctx, FieldResolver, Int, Resolver, Root } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { Session, SessionVersion } from "../schema/session.js";
import { Verification } from "../schema/verification.js";
import type * as queries from "../services/queries/request-reader.js";
import type { ClaimResult } from "../services/recognition/verification.js";
import type { Context } from "./context.js";
import { AuditTextAccess } from "./middleware/audit-text-access.js";

@Resolver(() => Session)
export class SessionVersionsResolver {
  @FieldResolver(() => [SessionVersion], {
    description: "Its versions, oldest first. The last is the current one, and `reviseSession` adds another.",
  })
  versions(@Root() session: queries.SessionRecord, @Ctx() { reader }: Context): Promise<queries.SessionVersion[]> {
    return reader.listVersions(session);
  }

  @RequireScope("VERIFY", "IDENTIFY")
  @FieldResolver(() => Boolean, {
    description:
      "True if the result of a version before the current one is of a kind that needs a look, reviewed or not. " +
      "`result` and `needsALook` describe only the current version.",
  })
  hasFlaggedEarlierVersion(@Root() session: queries.SessionRecord, @Ctx() { reader }: Context): Promise<boolean> {
    return reader.hasFlaggedEarlierVersion(session);
  }
}

@Resolver(() => SessionVersion)
export class VersionResolver {
  @FieldResolver(() => Int, { description: "Its number, starting at 1." })
  number(@Root() { session }: queries.SessionVersion): number {
    return session.versionNumber;
  }

  @FieldResolver(() => Date, { nullable: true, description: "When it was handed in. Null while the session is open." })
  closedAt(@Root() { session }: queries.SessionVersion): Date | null {
    return session.closedAt;
  }

  @FieldResolver(() => Boolean, { description: "Whether it was handed in with `recordingUnavailable`." })
  recordingUnavailable(@Root() { session }: queries.SessionVersion): boolean {
    return session.wasRecordingUnavailable;
  }

  @AuditTextAccess<queries.SessionVersion>(({ session }) => session)
  @FieldResolver(() => String, { nullable: true, description: "The text that was handed in, if any." })
  finalText(@Root() { session }: queries.SessionVersion, @Ctx() { reader }: Context): Promise<string | null> {
    return reader.loadFinalText(session);
  }

  @AuditTextAccess<queries.SessionVersion>(({ session }) => session)
  @FieldResolver(() => String, {
    nullable: true,
    description: "The text that the user was given to start from, if any.",
  })
  templateText(@Root() { session }: queries.SessionVersion, @Ctx() { reader }: Context): Promise<string | null> {
    return reader.loadTemplateText(session);
  }

  @RequireScope("VERIFY", "IDENTIFY")
  @FieldResolver(() => Verification, {
    nullable: true,
    description: "Its stored verification. Null until it is analyzed.",
  })
  verification(@Root() version: queries.SessionVersion, @Ctx() { reader }: Context): Promise<ClaimResult | null> {
    return reader.loadVersionVerification(version);
  }
}
