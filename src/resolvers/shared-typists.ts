import { Arg, Ctx, FieldResolver, ID, Query, Resolver, Root } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { User } from "../schema/people.js";
import { TypistComparison, TypistGroup, UnknownTypist } from "../schema/shared-typists.js";
import { compareTypists, findUnknownTypists } from "../services/courses/shared-typists.js";
import type { Context } from "./context.js";

@Resolver(() => TypistGroup)
export class SharedTypistResolver {
  @RequireScope("IDENTIFY")
  @Query(() => TypistComparison, {
    description:
      "Finds one typist behind several users' work, by comparing the submitted typing of a course's closed and " +
      "enrolled sessions with each other. It needs no enrollment. Takes at most 200 sessions: those with a MISMATCH " +
      "first, then as many of each user's as fit.",
  })
  typistComparison(
    @Arg("courseId", () => ID, { description: "The course." }) courseId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<TypistComparison> {
    return compareTypists(app, actor, courseId);
  }

  @RequireScope("IDENTIFY")
  @Query(() => [UnknownTypist], {
    description: "The sessions of each group of `typistComparison` that has no `author`.",
  })
  unknownTypists(
    @Arg("courseId", () => ID, { description: "The course." }) courseId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<UnknownTypist[]> {
    return findUnknownTypists(app, actor, courseId);
  }

  @FieldResolver(() => User, {
    nullable: true,
    description:
      "The member of the course who probably typed it all. Null unless exactly one member is enrolled with this " +
      "rhythm, and under supervision.",
  })
  async author(@Root() { authorId }: { authorId: number | null }, @Ctx() { reader }: Context): Promise<User | null> {
    return authorId === null ? null : reader.loadReferencedUser(authorId);
  }
}
