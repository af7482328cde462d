import { Field, ID, InputType, Int, ObjectType } from "type-graphql";
import { AllowAnyScope, RequireScope } from "./access.js";

@AllowAnyScope()
@ObjectType({ description: "A typist. A user has one free-text profile, shared by all their courses." })
export class User {
  @Field(() => ID, { name: "id", description: "Your own ID for the user." })
  externalId!: string;

  @Field(() => String, { nullable: true, description: "Their name, if a roster gave one." })
  name!: string | null;

  @Field(() => Date, { description: "When the user was created." })
  createdAt!: Date;
}

@AllowAnyScope()
@ObjectType({ description: "A group whose members are the candidates for each other's sessions." })
export class Course {
  @Field(() => ID, { name: "id", description: "Your own ID for the course." })
  externalId!: string;

  @Field(() => String, { nullable: true, description: "Its name, if a roster gave one." })
  name!: string | null;

  @Field(() => Boolean, {
    description:
      "Whether closed sessions are enrolled automatically: a user's first without verification, and later ones only " +
      "after a strong MATCH.",
  })
  autoEnroll!: boolean;

  @Field(() => Date, { description: "When the course was created." })
  createdAt!: Date;
}

@InputType({ description: "One member in a roster." })
export class MemberInput {
  @Field(() => ID, { description: "Your own ID for the user, who is created if new." })
  userId!: string;

  @Field(() => String, { nullable: true, description: "The display name. If omitted, it is unchanged." })
  name?: string | null;

  @Field(() => [String], {
    nullable: true,
    description: "The course's groups that they are in. If omitted, they are unchanged.",
  })
  groups?: string[] | null;
}

@RequireScope("ADMIN")
@ObjectType({ description: "One member of a course." })
export class Member {
  @Field(() => ID, { description: "The user." })
  userId!: string;

  @Field(() => String, { nullable: true, description: "Their name, if a roster gave one." })
  name!: string | null;

  @Field(() => [String], { description: "The course's groups that they are in." })
  groups!: string[];
}

@InputType({ description: "The complete membership of a course." })
export class RosterInput {
  @Field(() => ID, { description: "Your own ID for the course, which is created if new." })
  courseId!: string;

  @Field(() => String, { nullable: true, description: "The display name. If omitted, it is unchanged." })
  name?: string | null;

  @Field(() => [MemberInput], {
    description: "The members. A user who is omitted remains a member only if they have a session in the course.",
  })
  members!: MemberInput[];
}

@AllowAnyScope()
@ObjectType({ description: "What an erasure removed." })
export class ErasureReceipt {
  @Field(() => Int, { description: "How many sessions were erased." })
  sessionsErased!: number;
}

@AllowAnyScope()
@ObjectType({
  description: "The typing that a user's profile is fitted on: their newest usable enrolled sessions.",
})
export class EnrollmentState {
  @Field(() => Boolean, { description: "Whether enough typing is enrolled for reliable verdicts." })
  enough!: boolean;

  @Field(() => Int, { description: "How many keystrokes the profile is fitted on." })
  keystrokeCount!: number;

  @Field(() => Int, { description: "How many more keystrokes are needed for `enough` to be true." })
  keystrokesNeeded!: number;

  @Field(() => Int, { description: "How many sessions the profile is fitted on." })
  sessionCount!: number;

  @Field(() => Boolean, { description: "Whether any of those sessions was enrolled without supervision." })
  unsupervised!: boolean;

  @Field(() => Int, { description: "How many of them were." })
  unsupervisedSessionCount!: number;

  @Field(() => Int, {
    description: "On how many days, at least 12 hours apart, those sessions began. A second day decides more cases.",
  })
  dayCount!: number;
}
