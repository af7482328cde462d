import { Arg, Args, Ctx, FieldResolver, Float, ID, Mutation, Resolver, Root } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import {
  AssignmentStudent,
  AssignmentStudentsArgs,
  ConfirmationArgs,
  EnrollmentConfirmation,
  ExtensionArgs,
  PersonalLink,
} from "../schema/assignments.js";
import { User } from "../schema/people.js";
import { Session } from "../schema/session.js";
import { Submission } from "../schema/submissions.js";
import { DefectEnum } from "../schema/verification.js";
import type { AssignmentStudent as Student } from "../services/coursework/assignment-students.js";
import { extendDueDate } from "../services/coursework/extensions.js";
import { createAssignmentLinks, createStudentLink } from "../services/coursework/personal-links.js";
import { confirmEnrollment, getProgressFraction } from "../services/enrollment/enrollment-activity.js";
import type { Context } from "./context.js";

@Resolver(() => AssignmentStudent)
export class AssignmentStudentResolver {
  @RequireScope("REVIEW")
  @Mutation(() => AssignmentStudent, { description: "Gives one student a later due date." })
  extendDueDate(
    @Args(() => ExtensionArgs) args: ExtensionArgs,
    @Ctx() { app, actor }: Context,
  ): Promise<AssignmentStudent> {
    return extendDueDate(app, actor, args);
  }

  @RequireScope("ENROLL")
  @Mutation(() => [EnrollmentConfirmation], {
    description:
      "Attests that these students typed their work in an enrollment activity. Hands in each one's draft, and enrolls " +
      "its typing. Safe to retry.",
  })
  confirmEnrollment(
    @Args(() => ConfirmationArgs) args: ConfirmationArgs,
    @Ctx() { app, actor }: Context,
  ): Promise<EnrollmentConfirmation[]> {
    return confirmEnrollment(app, actor, args);
  }

  @RequireScope("REVIEW")
  @Mutation(() => [PersonalLink], {
    description:
      "Creates a link for each student to an assignment that is on no platform. It replaces their earlier link. " +
      "Requires the scope READ_TEXT as well.",
  })
  createAssignmentLinks(
    @Args(() => AssignmentStudentsArgs) { assignmentId, userIds }: AssignmentStudentsArgs,
    @Ctx() { app, actor }: Context,
  ): Promise<PersonalLink[]> {
    return createAssignmentLinks(app, actor, assignmentId, userIds);
  }

  @RequireScope("REVIEW")
  @Mutation(() => PersonalLink, {
    description:
      "Creates a link at which a student reads their data and released findings, and replies. It is limited to your " +
      "course, if you have one. Requires the scope READ_TEXT as well.",
  })
  createStudentLink(
    @Arg("userId", () => ID, { description: "The student." }) userId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<PersonalLink> {
    return createStudentLink(app, actor, userId);
  }

  @FieldResolver(() => User, { nullable: true, description: "Null if they are no longer a member of the course." })
  user(@Root() { user }: Student): User | null {
    return user;
  }

  @FieldResolver(() => ID, { nullable: true, description: "The ID of `submission`, which is quicker to read." })
  submissionId(@Root() { work }: Student): string | null {
    return work?.submittedAt ? work.externalId : null;
  }

  @FieldResolver(() => Submission, { nullable: true, description: "Their work. Null unless `state` is HANDED_IN." })
  async submission(@Root() { work }: Student, @Ctx() context: Context): Promise<Submission | null> {
    return work?.submittedAt ? context.getCoursework().loaders.submission.load(work.externalId) : null;
  }

  @FieldResolver(() => Session, {
    nullable: true,
    description: "Their typing, if that was recorded and is still kept.",
  })
  async session(@Root() { work }: Student, @Ctx() context: Context): Promise<Session | null> {
    return work && context.getCoursework().loaders.session.load(work.externalId);
  }

  @FieldResolver(() => Boolean, {
    description: "True if they have refused, or withdrawn their consent, to be recorded.",
  })
  async recordingDeclined(@Root() student: Student, @Ctx() context: Context): Promise<boolean> {
    return (await context.getCoursework().consentState.load(student)) === "WITHDRAWN";
  }

  @FieldResolver(() => Float, {
    description:
      "In an enrollment activity, the fraction of the recommended usable typing that they have done, from 0 to 1.",
  })
  progress(@Root() { work }: Student): number {
    return work ? getProgressFraction(work) : 0;
  }

  @FieldResolver(() => DefectEnum, {
    nullable: true,
    description: "In an enrollment activity, why their latest typing is not usable.",
  })
  defect(@Root() { work }: Student): string | null {
    return work?.latestDefect ?? null;
  }
}
