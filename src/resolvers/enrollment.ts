import { Arg, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from "type-graphql";
import { RequireScope, RequireStaffScope } from "../schema/access.js";
import { Course, EnrollmentState, User } from "../schema/people.js";
import { Session } from "../schema/session.js";
import { setAutoEnroll } from "../services/courses/courses.js";
import { enrollSession, unenrollSession } from "../services/enrollment/enroll-session.js";
import type { UserRecord } from "../services/queries/request-reader.js";
import type { Context } from "./context.js";
import { AuditChange } from "./middleware/audit-change.js";

@Resolver(() => User)
export class EnrollmentResolver {
  @RequireScope("ENROLL")
  @Mutation(() => Session, {
    description: "Attests that the session's user typed it, closes it, and adds it to their profile. Safe to retry.",
  })
  enrollSession(
    @Arg("sessionId", () => ID, { description: "The session to enroll." }) sessionId: string,
    @Arg("supervised", () => Boolean, {
      defaultValue: true,
      description:
        "False if nobody observed who typed it. Verdicts that use it then have the reason UNSUPERVISED_ENROLLMENT.",
    })
    supervised: boolean,
    @Ctx() { app, actor }: Context,
  ): Promise<Session> {
    return enrollSession(app, actor, sessionId, supervised);
  }

  @RequireScope("ENROLL")
  @Mutation(() => Session, { description: "Removes a session from its user's profile. Safe to retry." })
  unenrollSession(
    @Arg("sessionId", () => ID, { description: "The session to unenroll." }) sessionId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<Session> {
    return unenrollSession(app, actor, sessionId);
  }

  @RequireScope("ENROLL")
  @AuditChange()
  @Mutation(() => Course, {
    description: "Turns a course's automatic enrollment on or off. Applies to sessions that are closed afterwards.",
  })
  setAutoEnroll(
    @Arg("courseId", () => ID, { description: "The course." }) courseId: string,
    @Arg("enabled", () => Boolean, { description: "True to turn it on, false to turn it off." }) enabled: boolean,
    @Ctx() { app, actor }: Context,
  ): Promise<Course> {
    return setAutoEnroll(app, actor, courseId, enabled);
  }

  @RequireStaffScope()
  @FieldResolver(() => EnrollmentState, {
    description: "How much of the user's typing is enrolled, and whether that is enough.",
  })
  enrollment(@Root() user: UserRecord, @Ctx() { reader }: Context): Promise<EnrollmentState> {
    return reader.loadEnrollmentState(user);
  }

  @RequireScope("VERIFY", "IDENTIFY")
  @FieldResolver(() => [Session], {
    description:
      "The sessions, among the user's 12 newest enrolled ones, whose timings are inconsistent with the others. " +
      "Somebody else may have typed part of the enrollment.",
  })
  disagreeingSessions(@Root() user: UserRecord, @Ctx() { reader }: Context): Promise<Session[]> {
    return reader.findDisagreeingSessions(user);
  }
}
