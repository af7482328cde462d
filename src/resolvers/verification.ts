import { Arg, Ctx, FieldResolver, ID, Int, Query, Resolver, Root } from "type-graphql";
import { ALL_REASONS } from "../engine/decision/reasons.js";
import { RequireScope } from "../schema/access.js";
import { Explanation, Rhythm } from "../schema/explanation.js";
import { Finding, Reason, Verification } from "../schema/verification.js";
import { compareClaimRhythm, explainClaim } from "../services/recognition/explanation.js";
import { describeFinding } from "../services/recognition/findings.js";
import { type ClaimResult, verifySession } from "../services/recognition/verification.js";
import type { Context } from "./context.js";
import { AuditTextAccess } from "./middleware/audit-text-access.js";

@Resolver(() => Verification)
export class VerificationResolver {
  @RequireScope("VERIFY", "IDENTIFY")
  @Query(() => Verification, {
    description: "Verifies whether a user typed a session. The result names no other user.",
  })
  verification(
    @Arg("sessionId", () => ID, { description: "The session to verify." }) sessionId: string,
    @Arg("userId", () => ID, {
      nullable: true,
      description: "Default: the session's own user. Any other user requires the scope IDENTIFY.",
    })
    userId: string | null | undefined,
    @Ctx() { app, actor }: Context,
  ): Promise<Verification> {
    return verifySession(app, actor, sessionId, userId);
  }

  @FieldResolver(() => Finding, { description: "The conclusion to show to a person, in place of the verdict." })
  finding(@Root() { finding }: ClaimResult): Finding {
    return describeFinding(finding);
  }

  @FieldResolver(() => [Reason], { description: "The conditions that limit or qualify the verdict." })
  reasons(@Root() { reasons }: ClaimResult): Reason[] {
    return reasons.map((code) => ({ code, message: ALL_REASONS[code] }));
  }

  @AuditTextAccess<ClaimResult>(({ claim }) => claim.session)
  @FieldResolver(() => Explanation, {
    nullable: true,
    description:
      "The strongest evidence for and against the user, computed with their current profile. Null if they have " +
      "none.",
  })
  explanation(
    @Root() { claim }: ClaimResult,
    @Arg("first", () => Int, { defaultValue: 5, description: "The maximum length of each list." }) first: number,
    @Ctx() { app }: Context,
  ): Promise<Explanation | null> {
    return explainClaim(app, claim, first);
  }

  @AuditTextAccess<ClaimResult>(({ claim }) => claim.session)
  @FieldResolver(() => Rhythm, {
    nullable: true,
    description: "The session's timings compared with the user's current profile. Null if they have none.",
  })
  rhythm(@Root() { claim }: ClaimResult, @Ctx() { app }: Context): Promise<Rhythm | null> {
    return compareClaimRhythm(app, claim);
  }
}
