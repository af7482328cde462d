import { Arg, Args, Ctx, FieldResolver, Float, ID, Mutation, Query, Resolver, Root } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { Assignment, AssignmentStudent } from "../schema/assignments.js";
import { Session } from "../schema/session.js";
import { MarkArgs, Submission } from "../schema/submissions.js";
import type { SubmissionWithAssignment } from "../services/coursework/coursework-reader.js";
import { getDueStatus } from "../services/coursework/due-dates.js";
import { reopenSubmission } from "../services/coursework/extensions.js";
import { markSubmission } from "../services/coursework/marks.js";
import type { SessionRecord } from "../services/queries/request-reader.js";
import type { Context } from "./context.js";

@Resolver(() => Session)
export class SessionSubmissionResolver {
  @RequireScope("READ_TEXT")
  @FieldResolver(() => Submission, { nullable: true, description: "The work submitted on the writing page." })
  submission(@Root() session: SessionRecord, @Ctx() context: Context): Promise<Submission | null> {
    return context.getCoursework().loaders.submission.load(session.externalId);
  }
}

@Resolver(() => Submission)
export class SubmissionResolver {
  @RequireScope("READ_TEXT")
  @Query(() => Submission, { nullable: true, description: "One submission. Null if there is none that you may see." })
  submission(
    @Arg("id", () => ID, { description: "Keywitness's ID for it." }) id: string,
    @Ctx() context: Context,
  ): Promise<Submission | null> {
    return context.getCoursework().findSubmission(id);
  }

  @RequireScope("REVIEW")
  @Mutation(() => Submission, {
    description: "Records the teacher's mark, and queues it for the platform's gradebook.",
  })
  markSubmission(@Args(() => MarkArgs) args: MarkArgs, @Ctx() { app, actor }: Context): Promise<Submission> {
    return markSubmission(app, actor, args);
  }

  @RequireScope("REVIEW")
  @Mutation(() => AssignmentStudent, {
    description:
      "Returns submitted work to its student as a draft. Their next hand-in is a new version of its session.",
  })
  reopenSubmission(
    @Arg("id", () => ID, { description: "The submission." }) id: string,
    @Arg("reason", () => String, { defaultValue: "", description: "Shown to the student." }) reason: string,
    @Ctx() { app, actor }: Context,
  ): Promise<AssignmentStudent> {
    return reopenSubmission(app, actor, id, reason);
  }

  @FieldResolver(() => String, { description: "The work, in plain text." })
  async text(@Root() submission: SubmissionWithAssignment, @Ctx() context: Context): Promise<string> {
    return (await context.getCoursework().loadContent(submission)).text;
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: "The work with its formatting, as sanitized HTML. Null if it was written as plain text.",
  })
  async html(@Root() submission: SubmissionWithAssignment, @Ctx() context: Context): Promise<string | null> {
    return (await context.getCoursework().loadContent(submission)).html;
  }

  @FieldResolver(() => Assignment, { description: "Its assignment." })
  assignment(@Root() { assignment }: SubmissionWithAssignment): Assignment {
    return assignment;
  }

  @FieldResolver(() => Boolean, { description: "True if it was handed in after the student's due date." })
  late(@Root() submission: SubmissionWithAssignment): boolean {
    return getDueStatus(submission.assignment, submission).isLate;
  }

  @FieldResolver(() => String, { description: "The title of its assignment." })
  assignmentTitle(@Root() { assignment }: SubmissionWithAssignment): string {
    return assignment.title;
  }

  @FieldResolver(() => Float, { description: "The highest mark." })
  maximumMark(@Root() { assignment }: SubmissionWithAssignment): number {
    return assignment.maximumMark;
  }

  @FieldResolver(() => Session, { nullable: true, description: "Its typing, if that was recorded and is still kept." })
  session(@Root() submission: SubmissionWithAssignment, @Ctx() context: Context): Promise<Session | null> {
    return context.getCoursework().loaders.session.load(submission.externalId);
  }
}
