import { Arg, Ctx, ID, Int, Mutation, Resolver } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { ErasureReceipt } from "../schema/people.js";
import { eraseCourse, eraseSession, eraseSubmissions, eraseUser } from "../services/privacy/erasure.js";
import type { Context } from "./context.js";

@Resolver()
export class ErasureResolver {
  @RequireScope("ADMIN")
  @Mutation(() => ErasureReceipt, { description: "Removes a user and everything derived from their typing." })
  eraseUser(
    @Arg("userId", () => ID, { description: "The user to erase." }) userId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<ErasureReceipt> {
    return eraseUser(app, actor, userId);
  }

  @RequireScope("ADMIN")
  @Mutation(() => ErasureReceipt, { description: "Removes a session and everything derived from it." })
  eraseSession(
    @Arg("sessionId", () => ID, { description: "The session to erase." }) sessionId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<ErasureReceipt> {
    return eraseSession(app, actor, sessionId);
  }

  @RequireScope("ADMIN")
  @Mutation(() => ErasureReceipt, {
    description:
      "Removes a course, its sessions and everything derived from them. Its members' other sessions are kept.",
  })
  eraseCourse(
    @Arg("courseId", () => ID, { description: "The course to erase." }) courseId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<ErasureReceipt> {
    return eraseCourse(app, actor, courseId);
  }

  @RequireScope("ADMIN")
  @Mutation(() => Int, {
    description:
      "Removes a user's or a course's drafts, submissions and marks, which the other erasures keep. Returns how " +
      "many were removed.",
  })
  eraseCoursework(
    @Arg("userId", () => ID, {
      nullable: true,
      description: "The user whose coursework to erase. Give either this or `courseId`.",
    })
    userId: string | null | undefined,
    @Arg("courseId", () => ID, {
      nullable: true,
      description: "The course whose coursework to erase. Give either this or `userId`.",
    })
    courseId: string | null | undefined,
    @Ctx() { app, actor }: Context,
  ): Promise<number> {
    return eraseSubmissions(app, actor, { userId, courseId });
  }
}
