import { Field, Int, ObjectType } from "type-graphql";
import type { UncomparedReason } from "../services/courses/shared-typists.js";
import { RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";
import { Session } from "./session.js";

const UncomparedReasonEnum = defineEnum<UncomparedReason>(
  "UncomparedReason",
  "Why a session wasn't compared with the others of its course.",
  {
    TOO_LITTLE_TYPING: "Too little of its text was typed.",
    UNCHECKABLE:
      "Too little remains after setting aside the typing that has no comparable rhythm, as on a touch screen.",
    TEXT_DELETED: "Its text and its keystrokes have been deleted.",
    OVER_LIMIT: "The course has more sessions than one comparison takes.",
  },
);

@RequireScope("IDENTIFY")
@ObjectType({ description: "The keystrokes of one session that belong to a group." })
export class TypistRange {
  @Field(() => Session, { description: "The session." })
  session!: Session;

  @Field(() => Int, { description: "The index of the first keystroke." })
  from!: number;

  @Field(() => Int, { description: "The index after the last keystroke." })
  to!: number;

  @Field(() => Boolean, { description: "Whether the range is all of the session's keystrokes." })
  wholeSession!: boolean;

  @Field(() => Boolean, { description: "Whether the session is enrolled as its user's typing." })
  enrolled!: boolean;
}

@RequireScope("IDENTIFY")
@ObjectType({ description: "Typing in several users' sessions that appears to have one typist. It is not proof." })
export class TypistGroup {
  @Field(() => [TypistRange], { description: "The typing, newest session first. A session can have several ranges." })
  ranges!: TypistRange[];
}

@RequireScope("IDENTIFY")
@ObjectType({ description: "The sessions that were left out of a comparison for one reason." })
export class UncomparedSessions {
  @Field(() => UncomparedReasonEnum, { description: "Why they were left out." })
  reason!: UncomparedReason;

  @Field(() => Int, { description: "How many sessions were left out for this reason." })
  count!: number;

  @Field(() => [Session], { description: "The newest 50 of them." })
  sessions!: Session[];
}

@RequireScope("IDENTIFY")
@ObjectType({ description: "The result of comparing a course's sessions with each other." })
export class TypistComparison {
  @Field(() => [TypistGroup], { description: "The groups that were found." })
  groups!: TypistGroup[];

  @Field(() => Int, { description: "How many sessions were compared." })
  comparedCount!: number;

  @Field(() => [UncomparedSessions], {
    description: "The sessions that weren't compared, for each reason that applies.",
  })
  uncompared!: UncomparedSessions[];
}

@RequireScope("IDENTIFY")
@ObjectType({
  description:
    "Sessions of several students that appear to have one typist, who isn't known to be a member of the course.",
})
export class UnknownTypist {
  @Field(() => [Session], { description: "The sessions, newest first." })
  sessions!: Session[];
}
