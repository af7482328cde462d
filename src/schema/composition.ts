import { Field, Float, Int, ObjectType } from "type-graphql";
import type { Origin } from "../engine/composition/types.js";
import { AllowAnyScope, RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";

const OriginEnum = defineEnum<Origin>("Origin", "How a piece of text was entered.", {
  TYPED: "It was typed with recorded keystrokes, even if it was moved afterwards.",
  PASTED: "It was pasted from elsewhere.",
  DROPPED: "It was dragged in from elsewhere.",
  DICTATED: "It came from dictation.",
  CORRECTED: "A spell checker or autocorrection inserted it.",
  UNRECORDED: "No recorded event accounts for it.",
  COMPOSED: "It was entered through an input method or a touch keyboard, with no keystroke of its own.",
  DECLINED: "It was written while the user had not consented to recording.",
  UNAVAILABLE: "It was written while recording was not possible.",
  TEMPLATE: "It is part of the template that the user started from.",
});

@AllowAnyScope()
@ObjectType({ description: "How much of a text has one origin." })
export class OriginShare {
  @Field(() => OriginEnum, { description: "The origin." })
  origin!: Origin;

  @Field(() => Float, {
    description: "The fraction of the characters, from 0 to 1. White space, markup and the template aren't counted.",
  })
  share!: number;
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "A contiguous range of the text with one origin." })
export class TextSpan {
  @Field(() => Int, { description: "The start offset, in UTF-16 code units." })
  from!: number;

  @Field(() => Int, { description: "The end offset, exclusive." })
  to!: number;

  @Field(() => OriginEnum, { description: "How the span was entered." })
  origin!: Origin;

  @Field(() => Int, {
    nullable: true,
    description: "The index of the keystroke that typed its first character. Use it to find the span's passage.",
  })
  keystroke!: number | null;

  @Field(() => Int, { nullable: true, description: "The index of the keystroke that typed its last character." })
  lastKeystroke!: number | null;
}

@RequireScope("READ_TEXT")
@ObjectType({ description: "One edit in a replay: replaces `removed` UTF-16 code units at `position` with `text`." })
export class ReplayStep {
  @Field(() => Float, { description: "The time in ms, on one timeline in which the streams are concatenated." })
  time!: number;

  @Field(() => Int, { description: "The offset at which the edit begins." })
  position!: number;

  @Field(() => Int, { description: "How many UTF-16 code units are removed." })
  removed!: number;

  @Field(() => String, { description: "The inserted text." })
  text!: string;

  @Field(() => OriginEnum, { description: "The origin that the inserted text has in the end, as in `spans`." })
  origin!: Origin;

  @Field(() => Int, { nullable: true, description: "The index of the keystroke that caused the edit." })
  keystroke!: number | null;

  @Field(() => Boolean, { description: "False if the edit inserted text, and all of it was deleted." })
  survives!: boolean;
}

@AllowAnyScope()
@ObjectType({ description: "How a session's text was produced." })
export class Composition {
  @Field(() => Float, {
    nullable: true,
    description:
      "The fraction of the text that the recorded typing accounts for. Null if neither edits nor a final text were " +
      "sent, or if the text is blank apart from its template.",
  })
  accountedFor!: number | null;

  @Field(() => Float, { description: "The time spent writing, in ms, excluding breaks of over a minute." })
  activeMs!: number;

  @Field(() => Int, {
    description: "How many times the writer started deleting, or moved back to write at an earlier position.",
  })
  revisions!: number;

  @Field(() => Int, { description: "The number of pauses of two seconds or more." })
  pauses!: number;

  @Field(() => Float, { description: "The longest pause within a stream, in ms." })
  longestPauseMs!: number;

  @Field(() => Int, { description: "How often the field lost focus." })
  focusLosses!: number;
}
