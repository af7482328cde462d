import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import type { ChallengeOutcome } from "../services/monitoring/challenges.js";
import { RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";
import { Verification } from "./verification.js";

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({
  description:
    "A running estimate of whether a session's own user is still the typist. It is a prompt to check, not a " +
    "verdict.",
})
export class Trust {
  @Field(() => Float, { description: "From 1, when there is no evidence against the user, down to 0." })
  level!: number;

  @Field(() => Boolean, { description: "Becomes true when `level` reaches 0, and false when it is back at 1." })
  alarm!: boolean;

  @Field(() => Int, { description: "How many times `alarm` has become true in this session." })
  alarmCount!: number;

  @Field(() => Int, { description: "The number of keystrokes processed so far." })
  keystrokeCount!: number;

  @Field(() => Int, {
    description: "How many of those keystrokes could be scored. If this is 0, `level` is meaningless.",
  })
  weighedCount!: number;
}

const ChallengeOutcomeEnum = defineEnum<ChallengeOutcome>("ChallengeOutcome", "The outcome of a challenge.", {
  PASSED: "The text is correct, and the rhythm is a MATCH.",
  WRONG_TEXT: "The keystrokes don't spell the challenge.",
  WRONG_RHYTHM: "The text is correct, but the rhythm is a MISMATCH.",
  UNDECIDED: "The text is correct, but the rhythm is inconclusive. Issue another challenge.",
});

@RequireScope("VERIFY")
@ObjectType({
  description: "A text for one user to type once, made of words that distinguish their typing from other people's.",
})
export class Challenge {
  @Field(() => ID, { description: "Pass this to `answerChallenge`." })
  id!: string;

  @Field(() => String, { description: "The text to show the user." })
  text!: string;

  @Field(() => Date, { description: "The deadline for the answer." })
  expiresAt!: Date;
}

@RequireScope("VERIFY")
@ObjectType({ description: "The result of answering a challenge." })
export class ChallengeResult {
  @Field(() => ChallengeOutcomeEnum, { description: "Whether the challenge was passed, and if not, why." })
  outcome!: ChallengeOutcome;

  @Field(() => Verification, {
    description: "The verification of the session's rhythm against the user's free-text profile.",
  })
  verification!: Verification;
}
