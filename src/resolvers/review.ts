import { Arg, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { Reply, Review, ReviewInput } from "../schema/review.js";
import { Session } from "../schema/session.js";
import { REVIEW_PRIORITY } from "../engine/decision/parameters.js";
import { Finding } from "../schema/verification.js";
import type { ReviewRecord, SessionRecord } from "../services/queries/request-reader.js";
import { describeFinding, parseFinding } from "../services/recognition/findings.js";
import { replyToFinding } from "../services/review/replies.js";
import { reviewSession } from "../services/review/review-session.js";
import type { Context } from "./context.js";

@Resolver(() => Session)
export class SessionReviewResolver {
  @RequireScope("REVIEW")
  @Mutation(() => Session, {
    description: "Adds a reviewer's decision to the session's history. It supersedes the earlier ones.",
  })
  reviewSession(
    @Arg("input", () => ReviewInput, { description: "The decision." }) input: ReviewInput,
    @Ctx() { app, actor }: Context,
  ): Promise<Session> {
    return reviewSession(app, actor, input);
  }

  @RequireScope("REVIEW")
  @FieldResolver(() => Review, {
    nullable: true,
    description: "The decision in force: the latest, unless that is WITHDRAWN.",
  })
  review(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<Review | null> {
    return reader.loadReviewInForce(session);
  }

  @RequireScope("INGEST")
  @Mutation(() => Boolean, {
    description:
      "Passes on a student's reply to their session's released finding, so that it needs a look again. Safe to retry.",
  })
  async replyToFinding(
    @Arg("sessionId", () => ID, { description: "The session." }) sessionId: string,
    @Arg("text", () => String, { description: "What the student wrote." }) text: string,
    @Ctx() { app, actor }: Context,
  ): Promise<boolean> {
    await replyToFinding(app, actor, sessionId, text);
    return true;
  }

  @RequireScope("REVIEW")
  @FieldResolver(() => [Reply], { description: "The student's replies, oldest first." })
  replies(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<Reply[]> {
    return reader.listReplies(session);
  }

  @RequireScope("REVIEW")
  @FieldResolver(() => [Review], { description: "Every decision, oldest first." })
  reviews(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<Review[]> {
    return reader.listReviews(session);
  }

  @RequireScope("VERIFY", "IDENTIFY")
  @FieldResolver(() => Boolean, {
    description:
      "True if the stored result hasn't been reviewed, and it is a MISMATCH, has a MISMATCH passage, or has a " +
      "reason that rules out a MATCH whatever the rhythm. Also true if the student has replied to the latest decision.",
  })
  needsALook(@Root() { pendingReviewPriority }: SessionRecord): boolean {
    return pendingReviewPriority >= REVIEW_PRIORITY.NEEDS_A_LOOK;
  }
}

@Resolver(() => Review)
export class ReviewResolver {
  @RequireScope("VERIFY", "IDENTIFY")
  @FieldResolver(() => Finding, { description: "The finding at the time." })
  finding(@Root() { finding }: ReviewRecord): Finding {
    return describeFinding(parseFinding(finding));
  }
}
