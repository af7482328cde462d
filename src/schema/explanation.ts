import { Field, Float, Int, ObjectType } from "type-graphql";
import { RequireScope } from "./access.js";

@RequireScope("READ_TEXT")
@ObjectType({ description: "The timing of one key, digraph or word in a session, compared with the expected timings." })
export class TimingComparison {
  @Field(() => String, { description: "The key, digraph or word." })
  label!: string;

  @Field(() => Int, { description: "How many times it occurs in the session." })
  occurrences!: number;

  @Field(() => Float, {
    description: "The timing in this session, in ms: a key's hold time, or the time from the first press to the last.",
  })
  observedMs!: number;

  @Field(() => Float, { description: "The timing that the user's profile predicts, in ms." })
  personMs!: number;

  @Field(() => Float, { description: "The typical timing among all typists, in ms." })
  populationMs!: number;
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "A timing that contributed to a verdict." })
export class Evidence extends TimingComparison {
  @Field(() => Float, {
    description:
      "Positive if it supports the user, negative if not. It is uncalibrated, so use it only to compare items.",
  })
  weight!: number;
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "The strongest evidence of one kind, strongest first." })
export class EvidenceBothWays {
  @Field(() => [Evidence], { description: "The timings most typical of the user." })
  for!: Evidence[];

  @Field(() => [Evidence], { description: "The timings least typical of the user." })
  against!: Evidence[];
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "The strongest evidence for and against a user." })
export class Explanation {
  @Field(() => EvidenceBothWays, { description: "Single keys." })
  keys!: EvidenceBothWays;

  @Field(() => EvidenceBothWays, { description: "Pairs of keys." })
  digraphs!: EvidenceBothWays;

  @Field(() => EvidenceBothWays, { description: "Whole words." })
  words!: EvidenceBothWays;
}

@RequireScope("READ_TEXT")
@ObjectType({
  description: "The timings of a session's most frequent keys and digraphs, compared with a user's profile.",
})
export class Rhythm {
  @Field(() => [TimingComparison], { description: "How long keys were held." })
  holds!: TimingComparison[];

  @Field(() => [TimingComparison], { description: "The time from one key's press to the next one's." })
  latencies!: TimingComparison[];
}
