import { Arg, Args, Ctx, FieldResolver, ID, Int, Query, Resolver, Root } from "type-graphql";
import type { Direction } from "../engine/context-tree/parameters.js";
import { AllowAnyScope, RequireScope, RequireStaffScope } from "../schema/access.js";
import { DirectionEnum } from "../schema/enums.js";
import {
  CourseListArgs,
  CoursePage,
  SessionListArgs,
  SessionPage,
  SliceArgs,
  UserListArgs,
  UserPage,
} from "../schema/lists.js";
import { type Course, User } from "../schema/people.js";
import type { Session } from "../schema/session.js";
import { TrieNode } from "../schema/typing.js";
import { findUser } from "../services/queries/lookup.js";
import type { Page, UserRecord } from "../services/queries/request-reader.js";
import type { Context } from "./context.js";
import { validatePageArgs, validateSessionPageArgs } from "./middleware/pagination.js";

@Resolver(() => User)
export class UserResolver {
  @AllowAnyScope()
  @Query(() => User, { nullable: true, description: "One user. Null if there is none that you may see." })
  user(
    @Arg("id", () => ID, { description: "Your own ID for the user." }) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<User | null> {
    return findUser(app, actor, id);
  }

  @RequireStaffScope()
  @Query(() => UserPage, { description: "Users, in order of ID." })
  users(@Args(() => UserListArgs) args: UserListArgs, @Ctx() { reader }: Context): Promise<Page<User>> {
    return reader.listUsers(validatePageArgs(args));
  }

  @RequireStaffScope()
  @FieldResolver(() => Boolean, { description: "Whether the user has an enrolled session." })
  hasProfile(@Root() user: UserRecord, @Ctx() { reader }: Context): Promise<boolean> {
    return reader.hasProfile(user);
  }

  @RequireStaffScope()
  @FieldResolver(() => SessionPage, { description: "Their sessions." })
  sessions(
    @Root() user: UserRecord,
    @Args(() => SessionListArgs) args: SessionListArgs,
    @Ctx() { actor, reader }: Context,
  ): Promise<Page<Session>> {
    return reader.listUserSessions(user, validateSessionPageArgs(actor, args));
  }

  @RequireStaffScope()
  @FieldResolver(() => CoursePage, { description: "Their courses, in order of ID." })
  courses(
    @Root() user: UserRecord,
    @Args(() => CourseListArgs) args: CourseListArgs,
    @Ctx() { reader }: Context,
  ): Promise<Page<Course>> {
    return reader.listUserCourses(user, validatePageArgs(args));
  }

  @RequireScope("READ_TEXT")
  @FieldResolver(() => [TrieNode], {
    description:
      "A subtree of the user's trie, in pre-order. It contains the words of the enrolled sessions that you may see.",
  })
  trie(
    @Root() user: UserRecord,
    @Arg("direction", () => DirectionEnum, { defaultValue: "STRAIGHT", description: "The trie to read." })
    direction: Direction,
    @Arg("prefix", () => String, { defaultValue: "", description: "The path of the node to start from." })
    prefix: string,
    @Arg("depth", () => Int, { defaultValue: 1, description: "How many levels of descendants to include." })
    depth: number,
    @Args(() => SliceArgs) range: SliceArgs,
    @Ctx() { reader }: Context,
  ): Promise<TrieNode[]> {
    return reader.browseTrie(user, { direction, prefix, depth, range });
  }
}
