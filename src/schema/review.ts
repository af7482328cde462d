import { Field, Float, ID, InputType, Int, ObjectType } from "type-graphql";
import type { Finding } from "../engine/decision/reasons.js";
import type { Verdict } from "../engine/types.js";
import type { Decision } from "../services/review/review-session.js";
import { RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";
import { FindingKindEnum, VerdictEnum } from "./verification.js";

const DecisionEnum = defineEnum<Decision>("Decision", "A reviewer's decision on a session.", {
  NO_CONCERN: "No further action is needed.",
  FOLLOW_UP: "The reviewer will talk with the student.",
  REFERRED: "The case was referred to the institution's own procedure.",
  WITHDRAWN: "The session has no decision in force again, and nothing is released.",
});

@InputType({ description: "A reviewer's decision." })
export class ReviewInput {
  @Field(() => ID, { description: "The session reviewed." })
  sessionId!: string;

  @Field(() => DecisionEnum, { description: "The reviewer's decision." })
  decision!: Decision;

  @Field(() => String, { defaultValue: "", description: "The reviewer's reasons, as free text." })
  note!: string;

  @Field(() => Boolean, { defaultValue: false, description: "Whether the student may see the finding." })
  released!: boolean;

  @Field(() => String, { defaultValue: "", description: "Shown to the student with the finding, unlike `note`." })
  message!: string;

  @Field(() => Int, {
    nullable: true,
    description:
      "The number of replies that the reviewer saw. If there are more, the error is a CONFLICT with the reason NEWER_REPLY.",
  })
  expectedReplyCount?: number | null;

  @Field(() => Int, {
    nullable: true,
    description:
      "The `number` of the latest decision that the reviewer saw, or 0 if there was none. If there is a newer one, " +
      "the error is a CONFLICT with the reason NEWER_DECISION.",
  })
  expectedReviewNumber?: number | null;

  @Field(() => Int, {
    nullable: true,
    description:
      "The number of the version that the reviewer saw. If the work has been revised, the error is a CONFLICT with " +
      "the reason NEWER_VERSION.",
  })
  expectedVersion?: number | null;

  @Field(() => FindingKindEnum, {
    nullable: true,
    description:
      "The finding that the reviewer saw. If it has changed, the error is a CONFLICT with the reason " +
      "FINDING_CHANGED. It needs the scope VERIFY or IDENTIFY.",
  })
  expectedFinding?: Finding | null;
}

@RequireScope("REVIEW")
@ObjectType({ description: "A reviewer's decision, with the finding at the time it was made." })
export class Review {
  @Field(() => Int, { description: "Its position in the session's history, starting at 1." })
  number!: number;

  @Field(() => DecisionEnum, { description: "The reviewer's decision." })
  decision!: Decision;

  @Field(() => String, { description: "The reviewer's reasons, as free text." })
  note!: string;

  @Field(() => Boolean, { description: "Whether the student may see the finding." })
  released!: boolean;

  @Field(() => String, { description: "Shown to the student if the decision is released." })
  message!: string;

  @Field(() => String, { description: "The reviewer's name." })
  reviewerName!: string;

  @Field(() => Date, { description: "When the decision was made." })
  reviewedAt!: Date;

  @Field(() => Int, { name: "version", description: "The number of the session's version that was reviewed." })
  versionNumber!: number;

  @RequireScope("VERIFY", "IDENTIFY")
  @Field(() => VerdictEnum, { description: "The verdict at the time." })
  verdict!: Verdict;

  @RequireScope("VERIFY", "IDENTIFY")
  @Field(() => Float, { nullable: true, description: "The score at the time." })
  score!: number | null;

  @Field(() => String, { description: "The version of the engine that computed the verdict." })
  engineVersion!: string;
}

@RequireScope("REVIEW")
@ObjectType({ description: "A student's reply to a released finding." })
export class Reply {
  @Field(() => Int, { description: "Its position among the session's replies, starting at 1." })
  number!: number;

  @Field(() => Int, { description: "The `number` of the decision that was in force." })
  reviewNumber!: number;

  @Field(() => String, { description: "What the student wrote." })
  text!: string;

  @Field(() => Date, { description: "When it was sent." })
  sentAt!: Date;
}
