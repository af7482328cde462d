import { Arg, Ctx, FieldResolver, Int, Query, Resolver } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { BackgroundWork, FailedJob, SessionFailure } from "../schema/background-work.js";
import {
  countPendingSessions,
  DEFAULT_FAILURE_COUNT,
  listFailedJobs,
  listFailedSessions,
} from "../services/monitoring/background-work.js";
import type { Context } from "./context.js";

const FIRST_OPTIONS = { defaultValue: DEFAULT_FAILURE_COUNT, description: "The maximum number to return." };

@Resolver(() => BackgroundWork)
export class BackgroundWorkResolver {
  @RequireScope("ADMIN")
  @Query(() => BackgroundWork, { description: "The institution's pending and failed background work." })
  backgroundWork(): BackgroundWork {
    return {};
  }

  @FieldResolver(() => Int, {
    description: "The number of sessions whose `analysisState` is PENDING. It checks every closed session.",
  })
  pendingSessionCount(@Ctx() { app, actor }: Context): Promise<number> {
    return countPendingSessions(app, actor);
  }

  @FieldResolver(() => [SessionFailure], { description: "Damaged and failing sessions, the latest failure first." })
  failedSessions(
    @Arg("first", () => Int, FIRST_OPTIONS) first: number,
    @Ctx() { app, actor }: Context,
  ): Promise<SessionFailure[]> {
    return listFailedSessions(app, actor, first);
  }

  @FieldResolver(() => [FailedJob], {
    description: "The latest attempt first. `upkeep` serves all institutions, and is listed for the default one.",
  })
  failedJobs(
    @Arg("first", () => Int, FIRST_OPTIONS) first: number,
    @Ctx() { app, actor }: Context,
  ): Promise<FailedJob[]> {
    return listFailedJobs(app, actor, first);
  }
}
