import { Field, Float, Int, ObjectType } from "type-graphql";
import { RequireStaffScope } from "./access.js";

@RequireStaffScope()
@ObjectType({
  description:
    "One kind of interval throughout a session, in ms. No interval spans two streams or a missing batch. A " +
    "statistic is null if there are no values to compute it from.",
})
export class TimingSeries {
  @Field(() => Int, { description: "How many of the intervals are known." })
  count!: number;

  @Field(() => Float, { nullable: true, description: "The shortest interval." })
  min!: number | null;

  @Field(() => Float, { nullable: true, description: "The longest interval." })
  max!: number | null;

  @Field(() => Float, { nullable: true, description: "The mean of the intervals." })
  mean!: number | null;

  @Field(() => Float, { nullable: true, description: "The population standard deviation (dividing by `count`)." })
  standardDeviation!: number | null;

  @Field(() => Float, { nullable: true, description: "The mean absolute difference between consecutive intervals." })
  meanAbsoluteSlope!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The entropy in bits of the intervals' histogram, with bins of 20 ms.",
  })
  entropy!: number | null;
}

@RequireStaffScope()
@ObjectType({ description: "The classic features of keystroke dynamics, from a session's repaired keystrokes." })
export class Features {
  @Field(() => Float, {
    description:
      "The time from first press to last release in ms, summed over the runs without a stream change or missing " +
      "batch.",
  })
  totalTime!: number;

  @Field(() => Float, { nullable: true, description: "The part of `totalTime` before the middle character." })
  middleTime!: number | null;

  @Field(() => Float, { nullable: true, description: "The fraction of keystrokes that are Backspace." })
  mistakeRatio!: number | null;

  @Field(() => Float, { nullable: true, description: "The mean of `difficulties`." })
  typingDifficulty!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "The clock's resolution in ms. Null if it is under 2 ms or can't be determined.",
  })
  clockStep!: number | null;
}
