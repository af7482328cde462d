import { Field, Float, Int, ObjectType } from "type-graphql";
import {
  ALL_REASONS,
  type Finding as FindingKind,
  FINDINGS,
  type Reason as ReasonCode,
} from "../engine/decision/reasons.js";
import { type Defect, DEFECTS, type Verdict } from "../engine/types.js";
import { RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";

export const VerdictEnum = defineEnum<Verdict>("Verdict", "Whether a user typed something.", {
  MATCH: "The typing rhythm matches the user's throughout.",
  MISMATCH: "The typing rhythm differs from the user's. This is a reason to ask questions, not proof of anything.",
  INCONCLUSIVE: "The evidence is inconclusive.",
  INSUFFICIENT_DATA: "There is too little data to compare.",
});

const ReasonCodeEnum = defineEnum("ReasonCode", "A condition that limits or qualifies a verdict.", ALL_REASONS);

export const DefectEnum = defineEnum(
  "Defect",
  "Why typing is set aside. Each value is also a `ReasonCode`.",
  Object.fromEntries(DEFECTS.map((defect) => [defect, ALL_REASONS[defect]])),
);

export const FindingKindEnum = defineEnum(
  "FindingKind",
  "The one conclusion about a piece of work that a person reads.",
  Object.fromEntries(Object.entries(FINDINGS).map(([kind, { message }]) => [kind, message])),
);

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({ description: "The one conclusion about a piece of work, worded for a teacher." })
export class Finding {
  @Field(() => FindingKindEnum, { description: "The machine-readable kind." })
  kind!: FindingKind;

  @Field(() => String, { description: "A few words, for a list or a heading." })
  label!: string;

  @Field(() => String, { description: "One sentence that says what it means." })
  message!: string;
}

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({
  description: "Fractions of the text's characters, without white space, markup and the template. They sum to 1.",
})
export class Coverage {
  @Field(() => Float, { description: "Typed in a passage that is a MATCH." })
  verified!: number;

  @Field(() => Float, { description: "Typed in a passage that is a MISMATCH." })
  unlike!: number;

  @Field(() => Float, {
    description: "Typed with usable timings that settle nothing, or with no profile to compare with.",
  })
  undecided!: number;

  @Field(() => Float, {
    description: "Entered in a way that shows no rhythm, as on a touch screen or through an input method.",
  })
  uncheckable!: number;

  @Field(() => Float, { description: "Pasted or dragged in." })
  pasted!: number;

  @Field(() => Float, { description: "Written while the user had not consented to recording." })
  declined!: number;

  @Field(() => Float, {
    description: "Dictated, written where recording was impossible, or explained by nothing recorded.",
  })
  unrecorded!: number;
}

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({ description: "A run of keystrokes that was not scored, since its timings don't show a person's rhythm." })
export class SetAsideRange {
  @Field(() => Int, { description: "The index of its first keystroke." })
  from!: number;

  @Field(() => Int, { description: "The index after its last keystroke." })
  to!: number;

  @Field(() => DefectEnum, { description: "Why it was set aside." })
  reason!: Defect;
}

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({ description: "A condition that limits or qualifies a verdict." })
export class Reason {
  @Field(() => ReasonCodeEnum, { description: "The machine-readable code." })
  code!: ReasonCode;

  @Field(() => String, { description: "A plain-language explanation to show to people." })
  message!: string;
}

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({ description: "The error rates of a decision rule that uses a given score as its threshold." })
export class ErrorRates {
  @Field(() => Float, { description: "The fraction of impostors' sessions that score this high or higher." })
  falseMatch!: number;

  @Field(() => Float, { description: "The fraction of genuine sessions that score this low or lower." })
  falseMismatch!: number;
}

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({ description: "A run of keystrokes that seems to have one typist." })
export class Passage {
  @Field(() => Int, { description: "The index of its first keystroke." })
  from!: number;

  @Field(() => Int, { description: "The index after its last keystroke." })
  to!: number;

  @Field(() => VerdictEnum, { description: "Whether the claimed user typed it." })
  verdict!: Verdict;

  @Field(() => Float, { nullable: true, description: "The passage's own calibrated log10 likelihood ratio." })
  score!: number | null;

  @Field(() => ErrorRates, { nullable: true, description: "The error rates with its score as the threshold." })
  errorRates!: ErrorRates | null;
}

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({ description: "Whether one user typed a session. It names no other user." })
export class Verification {
  @Field(() => VerdictEnum, { description: "Never MATCH if any passage is a MISMATCH." })
  verdict!: Verdict;

  @Field(() => Float, {
    nullable: true,
    description:
      "The calibrated log10 likelihood ratio of this user against another typist. Null if nothing could be " +
      "compared.",
  })
  score!: number | null;

  @Field(() => ErrorRates, { nullable: true, description: "The error rates with `score` as the threshold." })
  errorRates!: ErrorRates | null;

  @Field(() => [Passage], {
    description:
      "The session divided into passages, in order and without gaps. There is one passage if one person typed it " +
      "all.",
  })
  passages!: Passage[];

  @Field(() => Coverage, {
    nullable: true,
    description:
      "How much of the text is verified, and what the rest is. Null if the text is unknown or empty, and in a stored " +
      "result of an engine that did not compute it.",
  })
  coverage!: Coverage | null;

  @Field(() => [SetAsideRange], { description: "The typing that was not scored, in order." })
  setAside!: SetAsideRange[];

  @Field(() => Float, {
    nullable: true,
    description:
      "The fraction of the text that the recorded typing accounts for. If it is low, the verdict is never MATCH. " +
      "Null if neither edits nor a final text were sent.",
  })
  accountedFor!: number | null;

  @Field(() => String, { description: "The version of the engine that computed the verdict." })
  engineVersion!: string;
}

@RequireScope("VERIFY", "IDENTIFY")
@ObjectType({ description: "The stored verification of a closed session against its own user." })
export class Result {
  @Field(() => Date, { description: "When the verification was computed." })
  analyzedAt!: Date;
}
