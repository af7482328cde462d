import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { AllowAnyScope, RequireScope, RequireStaffScope } from "../schema/access.js";
import { CourseListArgs, CoursePage, SessionListArgs, SessionPage, UserListArgs, UserPage } from "../schema/lists.js";
import { Course, Member, RosterInput, type User } from "../schema/people.js";
import type { Session } from "../schema/session.js";
import { listRoster, syncRoster } from "../services/courses/roster.js";
import { findCourse } from "../services/queries/lookup.js";
import type { CourseRecord, Page } from "../services/queries/request-reader.js";
import type { Context } from "./context.js";
import { validatePageArgs, validateSessionPageArgs } from "./middleware/pagination.js";
import { AuditChange } from "./middleware/audit-change.js";

@Resolver(() => Course)
export class CourseResolver {
  @AllowAnyScope()
  @Query(() => Course, { nullable: true, description: "One course. Null if there is none that you may see." })
  course(
    @Arg("id", () => ID, { description: "Your own ID for the course." }) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<Course | null> {
    return findCourse(app, actor, id);
  }

  @RequireStaffScope()
  @Query(() => CoursePage, { description: "Courses, in order of ID." })
  courses(@Args(() => CourseListArgs) args: CourseListArgs, @Ctx() { reader }: Context): Promise<Page<Course>> {
    return reader.listCourses(validatePageArgs(args));
  }

  @RequireScope("ADMIN")
  @AuditChange()
  @Mutation(() => Course, { description: "Sets a course's members and display names. Safe to retry." })
  syncRoster(
    @Arg("input", () => RosterInput, { description: "The whole roster." }) input: RosterInput,
    @Ctx() { app, actor }: Context,
  ): Promise<Course> {
    return syncRoster(app, actor, input);
  }

  @RequireStaffScope()
  @FieldResolver(() => UserPage, {
    description: "The users who are on its roster or have a session in it, in order of ID.",
  })
  users(
    @Root() course: CourseRecord,
    @Args(() => UserListArgs) args: UserListArgs,
    @Ctx() { reader }: Context,
  ): Promise<Page<User>> {
    return reader.listCourseUsers(course, validatePageArgs(args));
  }

  @RequireScope("ADMIN")
  @FieldResolver(() => [Member], { description: "All its members with their groups, in order of ID." })
  roster(@Root() course: CourseRecord, @Ctx() { app }: Context): Promise<Member[]> {
    return listRoster(app, course);
  }

  @RequireStaffScope()
  @FieldResolver(() => SessionPage, { description: "Its sessions." })
  sessions(
    @Root() course: CourseRecord,
    @Args(() => SessionListArgs) args: SessionListArgs,
    @Ctx() { actor, reader }: Context,
  ): Promise<Page<Session>> {
    return reader.listCourseSessions(course, validateSessionPageArgs(actor, args));
  }
}
