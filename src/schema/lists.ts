import { ArgsType, type ClassType, Field, ID, InputType, Int, ObjectType } from "type-graphql";
import type { Finding } from "../engine/decision/reasons.js";
import type { Verdict } from "../engine/types.js";
import type { SessionOrder } from "../services/queries/request-reader.js";
import { AllowAnyScope } from "./access.js";
import { defineEnum } from "./enums.js";
import { Course, User } from "./people.js";
import { Session } from "./session.js";
import { FindingKindEnum, VerdictEnum } from "./verification.js";

@AllowAnyScope()
@ObjectType({ description: "Pagination information." })
export class PageInfo {
  @Field(() => Boolean, { description: "Whether another page follows." })
  hasNextPage!: boolean;

  @Field(() => String, {
    nullable: true,
    description: "Pass this as `after` for the next page. Null on an empty page.",
  })
  endCursor!: string | null;
}

export function definePageType(node: ClassType): ClassType {
  @AllowAnyScope()
  @ObjectType(`${node.name}Page`, { description: `One page of a list of ${node.name} objects.` })
  class Page {
    @Field(() => [node], { description: "The items on this page." })
    nodes!: unknown[];

    @Field(() => Int, { description: "How many items match the filter, across all pages." })
    totalCount!: number;

    @Field(() => PageInfo, { description: "How to get the next page." })
    pageInfo!: PageInfo;
  }
  return Page;
}

export const UserPage = definePageType(User);
export const CoursePage = definePageType(Course);
export const SessionPage = definePageType(Session);

@InputType({ description: "Filters a list of courses." })
export class CourseFilter {
  @Field(() => String, { nullable: true, description: "A substring of the ID or the name. Ignores case and accents." })
  search?: string | null;
}

@InputType({ description: "Filters a list of users. Every condition given must hold." })
export class UserFilter extends CourseFilter {
  @Field(() => ID, { nullable: true, description: "Members of this course." })
  courseId?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "True for users with an enrolled session, false for users without.",
  })
  hasProfile?: boolean | null;
}

@InputType({ description: "Filters a list of sessions. Every condition given must hold." })
export class SessionFilter {
  @Field(() => String, {
    nullable: true,
    description: "A substring of the session's ID or title, or of its user's ID or name.",
  })
  search?: string | null;

  @Field(() => [ID], { nullable: true, description: "Sessions with one of these IDs." })
  ids?: string[] | null;

  @Field(() => ID, { nullable: true, description: "Sessions in this course." })
  courseId?: string | null;

  @Field(() => ID, { nullable: true, description: "Sessions of this user." })
  userId?: string | null;

  @Field(() => Boolean, { nullable: true, description: "True for closed sessions, false for open ones." })
  closed?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: "True for enrolled sessions, false for the others." })
  enrolled?: boolean | null;

  @Field(() => Date, { nullable: true, description: "Sessions created at this time or later." })
  createdAfter?: Date | null;

  @Field(() => Date, { nullable: true, description: "Sessions created before this time." })
  createdBefore?: Date | null;

  @Field(() => [VerdictEnum], {
    nullable: true,
    description: "Sessions whose stored result has one of these verdicts.",
  })
  verdicts?: Verdict[] | null;

  @Field(() => [FindingKindEnum], {
    nullable: true,
    description: "Sessions whose stored result has one of these findings.",
  })
  findings?: Finding[] | null;

  @Field(() => Boolean, { nullable: true, description: "Sessions whose `hasFlaggedEarlierVersion` has this value." })
  hasFlaggedEarlierVersion?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: "Sessions whose `needsALook` has this value." })
  needsALook?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: "True for sessions with a decision in force, false for the others.",
  })
  reviewed?: boolean | null;
}

const SessionOrderEnum = defineEnum<SessionOrder>("SessionOrder", "How sessions are sorted.", {
  NEWEST_FIRST: "By the arrival of their first batch, newest first.",
  ATTENTION_FIRST:
    "Sessions with `needsALook` first, then those with no conclusive verdict, then the rest. Newest first within " +
    "each group.",
});

@ArgsType()
export class PageArgs {
  @Field(() => Int, { defaultValue: 50, description: "The maximum number of items on the page." })
  first!: number;

  @Field(() => String, { nullable: true, description: "The `endCursor` of the previous page." })
  after?: string | null;
}

@ArgsType()
export class CourseListArgs extends PageArgs {
  @Field(() => CourseFilter, { nullable: true, description: "Filters the courses." })
  filter?: CourseFilter | null;
}

@ArgsType()
export class UserListArgs extends PageArgs {
  @Field(() => UserFilter, { nullable: true, description: "Filters the users." })
  filter?: UserFilter | null;
}

@ArgsType()
export class SessionListArgs extends PageArgs {
  @Field(() => SessionFilter, { nullable: true, description: "Filters the sessions." })
  filter?: SessionFilter | null;

  @Field(() => SessionOrderEnum, { defaultValue: "NEWEST_FIRST", description: "The sort order." })
  order!: SessionOrder;
}

@ArgsType()
export class SliceArgs {
  @Field(() => Int, { defaultValue: 0, description: "The number of items to skip." })
  offset!: number;

  @Field(() => Int, { defaultValue: 10_000, description: "The maximum number of items to return." })
  first!: number;
}
