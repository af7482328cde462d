import { Field, Float, InputType, Int, ObjectType } from "type-graphql";
import {
  type ContextTreeOptions,
  DEFAULT_CONTEXT_TREE_OPTIONS as DEFAULTS,
  type Direction,
} from "../engine/context-tree/parameters.js";
import type { Feature } from "../engine/context-tree/words.js";
import { AllowAnyScope, RequireScope } from "./access.js";
import { DirectionEnum, DistanceEnum, FeatureEnum, RecursionEnum, TreesEnum, UnitsEnum } from "./enums.js";

@InputType({
  description: "Settings of the context-tree method. The defaults are those that performed best in its paper.",
})
export class ContextTreeInput implements ContextTreeOptions {
  @Field(() => TreesEnum, { defaultValue: DEFAULTS.trees, description: "Which tries are searched." })
  trees!: ContextTreeOptions["trees"];

  @Field(() => RecursionEnum, {
    defaultValue: DEFAULTS.recursion,
    description: "How the remainder of a partly matched word is handled.",
  })
  recursion!: ContextTreeOptions["recursion"];

  @Field(() => Int, { defaultValue: DEFAULTS.minWordLength, description: "Shorter words are ignored." })
  minWordLength!: number;

  @Field(() => Int, { nullable: true, defaultValue: DEFAULTS.maxWordLength, description: "Longer words are ignored." })
  maxWordLength!: number | null;

  @Field(() => Int, {
    defaultValue: DEFAULTS.minWordsFound,
    description: "`enoughWords` is false if fewer words than this are found.",
  })
  minWordsFound!: number;

  @Field(() => DistanceEnum, {
    defaultValue: DEFAULTS.distance,
    description: "How two lists of intervals are compared.",
  })
  distance!: ContextTreeOptions["distance"];

  @Field(() => Boolean, {
    defaultValue: DEFAULTS.cleaning,
    description: "Whether a word's mean timings exclude instances more than three standard deviations from the mean.",
  })
  cleaning!: boolean;

  @Field(() => UnitsEnum, {
    defaultValue: DEFAULTS.units,
    description: "Whether to use words or the trigraph baseline.",
  })
  units!: ContextTreeOptions["units"];
}

@AllowAnyScope()
@ObjectType({
  description: "The context-tree method's global distances between a session and a profile. Lower is more similar.",
})
export class GlobalDistances {
  @Field(() => Float, { description: "gdm: the mean of `md` over all word matches." })
  mean!: number;

  @Field(() => Float, { description: "gdmed: the median of `md`." })
  median!: number;

  @Field(() => Float, { nullable: true, description: "gdwm: the mean of `wmd`. Null if every distance was above 500." })
  weightedMean!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "gdwmed: the median of `wmd`. Null if every distance was above 500.",
  })
  weightedMedian!: number | null;
}

@AllowAnyScope()
@ObjectType({ description: "The global distances for one kind of interval." })
export class FeatureDistances {
  @Field(() => FeatureEnum, { description: "The kind of interval." })
  feature!: Feature;

  @Field(() => GlobalDistances, {
    description: "The four statistics of this interval's distances, each distance divided by its match's depth.",
  })
  gd!: GlobalDistances;
}

@RequireScope("READ_TEXT")
@ObjectType({
  description: "One match of a session's word in a candidate's trie: a row of the context-tree paper's Table 1.",
})
export class WordDistances {
  @Field(() => String, { description: "The word searched for." })
  word!: string;

  @Field(() => String, { description: "The part of it that was found, in reading order." })
  matched!: string;

  @Field(() => DirectionEnum, { description: "The trie that it was found in." })
  direction!: Direction;

  @Field(() => Int, { description: "How many letters were found." })
  depth!: number;

  @Field(() => Float, { description: "The distance between the PR lists, in ms." })
  PR!: number;

  @Field(() => Float, { description: "The distance between the RP lists, in ms." })
  RP!: number;

  @Field(() => Float, { description: "The distance between the PP lists, in ms." })
  PP!: number;

  @Field(() => Float, { description: "The distance between the RR lists, in ms." })
  RR!: number;

  @Field(() => Float, { description: "The mean of the four distances, divided by depth." })
  md!: number;

  @Field(() => Float, {
    nullable: true,
    description: "The weighted mean of the four distances, divided by depth. Null if all are above 500.",
  })
  wmd!: number | null;
}
