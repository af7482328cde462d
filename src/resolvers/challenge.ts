import { Arg, Ctx, ID, Int, Mutation, Resolver } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { Challenge, ChallengeResult } from "../schema/monitoring.js";
import { answerChallenge, issueChallenge } from "../services/monitoring/challenges.js";
import type { Context } from "./context.js";

@Resolver()
export class ChallengeResolver {
  @RequireScope("VERIFY")
  @Mutation(() => Challenge, {
    description: "Creates a single-use text for a user to type. The user must have a free-text profile.",
  })
  issueChallenge(
    @Arg("userId", () => ID, { description: "The user who must type it." }) userId: string,
    @Arg("lifetimeSeconds", () => Int, {
      defaultValue: 300,
      description: "Seconds until the challenge expires, at most 3600.",
    })
    lifetimeSeconds: number,
    @Ctx() { app, actor }: Context,
  ): Promise<Challenge> {
    return issueChallenge(app, actor, userId, lifetimeSeconds);
  }

  @RequireScope("VERIFY")
  @Mutation(() => ChallengeResult, {
    description: "Consumes a challenge, closes the session, and checks the session's text and typing rhythm.",
  })
  answerChallenge(
    @Arg("challengeId", () => ID, { description: "The challenge." }) challengeId: string,
    @Arg("sessionId", () => ID, { description: "The session in which it was typed." }) sessionId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<ChallengeResult> {
    return answerChallenge(app, actor, challengeId, sessionId);
  }
}
