import { Field, Float, Int, ObjectType } from "type-graphql";
import type * as engine from "../engine/keystrokes/types.js";
import { AllowAnyScope, RequireScope } from "./access.js";

@RequireScope("READ_TEXT")
@ObjectType({ description: "One press of one key, after repair." })
export class Keystroke {
  @Field(() => String, { description: "The physical key." })
  code!: string;

  @Field(() => String, {
    nullable: true,
    description: "The character that it typed. Null for a key or shortcut that types nothing.",
  })
  character!: string | null;

  @Field(() => Float, { description: "The press time, in ms on its stream's clock." })
  press!: number;

  @Field(() => Float, { nullable: true, description: "The release time. Null if it is unknown." })
  release!: number | null;

  @Field(() => Int, { description: "The index of its stream in `Session.streams`." })
  stream!: number;
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "The intervals of one typed instance of a word, in ms." })
export class Timings {
  @Field(() => [Float], { description: "Press to release, for each letter." })
  PR!: number[];

  @Field(() => [Float], { description: "Release to next press, for each pair of adjacent letters." })
  RP!: number[];

  @Field(() => [Float], { description: "Press to next press, for each pair of adjacent letters." })
  PP!: number[];

  @Field(() => [Float], { description: "Release to next release, for each pair of adjacent letters." })
  RR!: number[];
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "Two or more letters typed with no other key and no pause of over 300 ms between them." })
export class Word extends Timings {
  @Field(() => String, { description: "Its letters, in lower case." })
  text!: string;

  @Field(() => Int, { description: "The index of its first keystroke." })
  from!: number;

  @Field(() => Int, { description: "The index after its last keystroke." })
  to!: number;
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "A node of a user's trie." })
export class TrieNode {
  @Field(() => String, {
    description: "The letters from the root to this node. In the inverted trie, a word's last letter comes first.",
  })
  path!: string;

  @Field(() => String, { description: "The last letter of the path. Empty at the root." })
  letter!: string;

  @Field(() => Int, { description: "The length of the path." })
  depth!: number;

  @Field(() => Int, { description: "The number of child nodes." })
  childCount!: number;

  @Field(() => Int, { description: "How many typed words end at this node or at a descendant." })
  instancesBelow!: number;

  @Field(() => [Timings], {
    description: "The intervals of each typed word that ends at this node, in the trie's direction.",
  })
  timings!: Timings[];
}

@AllowAnyScope()
@ObjectType({
  description:
    "Counts of the irregularities that repair found in a session's events. The stored events are never changed.",
})
export class QualityReport implements engine.QualityReport {
  @Field(() => Int, { description: "Auto-repeat DOWN events, which are merged into the held key's keystroke." })
  repeats!: number;

  @Field(() => Int, { description: "Second DOWN events that an input method sent for one press. They are merged." })
  doubledDowns!: number;

  @Field(() => Int, {
    description: "UP events that named a different character than their DOWN event, such as `a` after `A`.",
  })
  shiftedReleases!: number;

  @Field(() => Int, { description: "DOWN events with no UP event. They have no hold time." })
  lostReleases!: number;

  @Field(() => Int, { description: "UP events with no DOWN event. They are ignored." })
  strayReleases!: number;

  @Field(() => Int, {
    description: "Keystrokes whose release time isn't after their press time. They have no hold time.",
  })
  zeroHolds!: number;

  @Field(() => Int, { description: "Keystrokes that began before the previous one ended, which is normal." })
  overlaps!: number;

  @Field(() => Int, {
    description: "Presses that didn't identify their key, as sent by touch keyboards and input methods.",
  })
  unidentifiedPresses!: number;

  @Field(() => Int, { description: "Events without any key field, as sent by autofill. They are ignored." })
  keylessEvents!: number;

  @Field(() => Int, { description: "Dead keys merged with the key that followed." })
  deadKeys!: number;

  @Field(() => Int, { description: "Characters typed with AltGr." })
  altGraphCharacters!: number;

  @Field(() => Int, { description: "Keys pressed with Control, Alt or Meta held." })
  shortcuts!: number;

  @Field(() => Float, {
    nullable: true,
    description: "The clock resolution of the coarsest stream, in ms. Null if it is under 2 ms or can't be determined.",
  })
  clockStep!: number | null;
}
