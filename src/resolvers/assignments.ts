import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { Assignment, AssignmentChanges, AssignmentInput, AssignmentStudentPage } from "../schema/assignments.js";
import { PageArgs } from "../schema/lists.js";
import { Course, ErasureReceipt } from "../schema/people.js";
import { type Submission, SubmissionPage } from "../schema/submissions.js";
import { type AssignmentStudent, paginateStudents } from "../services/coursework/assignment-students.js";
import {
  createAssignment,
  deleteAssignment,
  findVisibleAssignment,
  updateAssignment,
} from "../services/coursework/assignments.js";
import type { AssignmentRecord } from "../services/coursework/coursework-reader.js";
import { findCourse } from "../services/queries/lookup.js";
import type { CourseRecord, Page } from "../services/queries/request-reader.js";
import type { Context } from "./context.js";
import { validatePageArgs } from "./middleware/pagination.js";

@Resolver(() => Course)
export class CourseAssignmentsResolver {
  @RequireScope("READ_TEXT")
  @FieldResolver(() => [Assignment], { description: "Its assignments and enrollment activities, oldest first." })
  assignments(@Root() course: CourseRecord, @Ctx() context: Context): Promise<Assignment[]> {
    return context.getCoursework().loaders.courseAssignments.load(course.externalId);
  }
}

@Resolver(() => Assignment)
export class AssignmentResolver {
  @RequireScope("READ_TEXT")
  @Query(() => Assignment, { nullable: true, description: "One assignment. Null if there is none that you may see." })
  assignment(
    @Arg("id", () => ID, { description: "Keywitness's ID for it." }) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<Assignment | null> {
    return findVisibleAssignment(app, actor, id);
  }

  @RequireScope("REVIEW")
  @Mutation(() => Assignment, {
    description: "Creates an assignment or an enrollment activity, without a learning platform.",
  })
  createAssignment(
    @Arg("input", () => AssignmentInput, { description: "The assignment." }) input: AssignmentInput,
    @Ctx() { app, actor }: Context,
  ): Promise<Assignment> {
    return createAssignment(app, actor, input.courseId, input);
  }

  @RequireScope("REVIEW")
  @Mutation(() => Assignment, { description: "Changes an assignment's wording, maximum mark or due date." })
  updateAssignment(
    @Arg("id", () => ID, { description: "The assignment." }) id: string,
    @Arg("input", () => AssignmentChanges, { description: "What to change." }) input: AssignmentChanges,
    @Ctx() { app, actor }: Context,
  ): Promise<Assignment> {
    return updateAssignment(app, actor, id, input);
  }

  @RequireScope("REVIEW")
  @Mutation(() => ErasureReceipt, {
    description:
      "Erases an assignment with its drafts, submissions and marks, and their sessions except enrolled ones. It is a " +
      "CONFLICT while the decision on any of them is REFERRED.",
  })
  deleteAssignment(
    @Arg("id", () => ID, { description: "The assignment." }) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<ErasureReceipt> {
    return deleteAssignment(app, actor, id);
  }

  @FieldResolver(() => Course, { nullable: true, description: "Its course. Null if that has been erased." })
  course(@Root() { courseId }: AssignmentRecord, @Ctx() { app, actor }: Context): Promise<Course | null> {
    return findCourse(app, actor, courseId);
  }

  @FieldResolver(() => Boolean, {
    description: "True if students open it from a learning platform, and false if by personal links.",
  })
  onPlatform(@Root() { platformId }: AssignmentRecord): boolean {
    return platformId !== null;
  }

  @FieldResolver(() => SubmissionPage, { description: "The submissions, in order of user ID. Drafts are excluded." })
  submissions(
    @Root() assignment: AssignmentRecord,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() context: Context,
  ): Promise<Page<Submission>> {
    return context.getCoursework().loaders.loadAssignmentSubmissions(assignment.id, validatePageArgs(args));
  }

  @FieldResolver(() => AssignmentStudentPage, {
    description: "The course's members, and anybody else who has work in it, in order of name.",
  })
  async students(
    @Root() assignment: AssignmentRecord,
    @Args(() => PageArgs) args: PageArgs,
    @Ctx() context: Context,
  ): Promise<Page<AssignmentStudent>> {
    const students = await context.getCoursework().listStudents(assignment);
    context.scope.budget.chargeCost(students.length);
    return paginateStudents(students, validatePageArgs(args));
  }
}
