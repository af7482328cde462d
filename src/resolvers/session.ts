import { Arg, Args, Ctx, FieldResolver, ID, Int, Query, Resolver, Root } from "type-graphql";
import { AllowAnyScope, RequireStaffScope } from "../schema/access.js";
import { SessionListArgs, SessionPage } from "../schema/lists.js";
import { Course, User } from "../schema/people.js";
import { Enrollment, MissingBatches, Session, Stream } from "../schema/session.js";
import { measureEnrollmentProgress } from "../services/enrollment/enrollment-activity.js";
import { findSession } from "../services/queries/lookup.js";
import type { Page, SessionRecord, StreamOutline } from "../services/queries/request-reader.js";
import type { Context } from "./context.js";
import { validateSessionPageArgs } from "./middleware/pagination.js";

@Resolver(() => Session)
export class SessionResolver {
  @AllowAnyScope()
  @Query(() => Session, { nullable: true, description: "One session. Null if there is none that you may see." })
  session(
    @Arg("id", () => ID, { description: "Your own ID for the session." }) id: string,
    @Ctx() { app, actor }: Context,
  ): Promise<Session | null> {
    return findSession(app, actor, id);
  }

  @RequireStaffScope()
  @Query(() => SessionPage, { description: "The sessions that you may see." })
  sessions(
    @Args(() => SessionListArgs) args: SessionListArgs,
    @Ctx() { actor, reader }: Context,
  ): Promise<Page<Session>> {
    return reader.listSessions(validateSessionPageArgs(actor, args));
  }

  @FieldResolver(() => User, { description: "Who claims to have typed it." })
  user(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<User> {
    return reader.loadSessionUser(session);
  }

  @FieldResolver(() => Boolean, {
    description:
      "True until work on the writing page is handed in. Meanwhile the fields that reveal its text are empty, and it " +
      "can't be closed or enrolled.",
  })
  draft(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<boolean> {
    return reader.isDraft(session);
  }

  @FieldResolver(() => Course, { nullable: true, description: "The course that it belongs to." })
  course(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<Course | null> {
    return reader.loadCourse(session);
  }

  @RequireStaffScope()
  @FieldResolver(() => Enrollment, {
    nullable: true,
    description: "The record of who enrolled it. Null unless it is enrolled.",
  })
  enrollment(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<Enrollment | null> {
    return reader.loadEnrollment(session);
  }

  @RequireStaffScope()
  @FieldResolver(() => Boolean, {
    description:
      "True if its user's profile is fitted on it. An enrolled session is left out if none of its typing is usable, or if newer typing fills the profile.",
  })
  inProfile(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<boolean> {
    return reader.isInProfile(session);
  }

  @RequireStaffScope()
  @FieldResolver(() => Int, { description: "How many of its keystrokes a profile could be fitted on." })
  async enrollableKeystrokeCount(@Root() session: SessionRecord, @Ctx() { app }: Context): Promise<number> {
    return (await measureEnrollmentProgress(app, session)).enrollableKeystrokeCount;
  }

  @FieldResolver(() => [Stream], { description: "Its streams, in order of their first batch's arrival." })
  streams(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<StreamOutline[]> {
    return reader.listStreams(session);
  }

  @FieldResolver(() => [MissingBatches], {
    description: "Gaps in the batch numbers. No interval is measured across one.",
  })
  missingBatches(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<MissingBatches[]> {
    return reader.listMissingBatches(session);
  }

  @FieldResolver(() => Int, { description: "The number of batches that arrived after its current version was closed." })
  lateBatchCount(@Root() { batchCount, batchesAtClose }: SessionRecord): number {
    return batchCount - (batchesAtClose ?? batchCount);
  }
}
