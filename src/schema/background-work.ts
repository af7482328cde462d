import { Field, Int, ObjectType } from "type-graphql";
import type { SessionTask } from "../services/monitoring/background-work.js";
import type { AnalysisState } from "../services/recognition/results.js";
import { RequireScope } from "./access.js";
import { defineEnum } from "./enums.js";
import { Session } from "./session.js";

export const AnalysisStateEnum = defineEnum<AnalysisState>(
  "AnalysisState",
  "The state of a session's stored results.",
  {
    OPEN: "The session hasn't been handed in, so it has no result.",
    PENDING: "A result is missing or outdated, and is waiting to be computed.",
    UP_TO_DATE: "Every result equals a fresh computation, or is final because the text was deleted.",
    FAILED: "A result is missing or outdated, and computing it failed. `backgroundWork` gives the cause.",
  },
);

const SessionTaskEnum = defineEnum<SessionTask>("SessionTask", "Work that the server does for a session by itself.", {
  ANALYSIS: "Computing and storing its results.",
  TRUST: "Following its trust while it is open, to send alarms to webhooks.",
});

@RequireScope("ADMIN")
@ObjectType({ description: "What the institution's background work has left to do, and what of it has failed." })
export class BackgroundWork {}

@RequireScope("ADMIN")
@ObjectType({ description: "A task whose last attempt failed for a session. It is retried until it succeeds." })
export class SessionFailure {
  @Field(() => Session, { description: "The session." })
  session!: Session;

  @Field(() => SessionTaskEnum, { description: "The task that failed." })
  task!: SessionTask;

  @Field(() => Boolean, {
    name: "damaged",
    description: "True if part of the session's stored typing can't be decoded.",
  })
  isDamaged!: boolean;

  @Field(() => String, { description: "The cause." })
  message!: string;

  @Field(() => Int, { description: "The number of failed attempts. It is 0 if other work found the damage." })
  attemptCount!: number;

  @Field(() => Date, { description: "When it last failed." })
  failedAt!: Date;
}

@RequireScope("ADMIN")
@ObjectType({ description: "A queued job whose last attempt failed. It is listed for up to a week after that." })
export class FailedJob {
  @Field(() => String, { description: "Its queue: `analyze`, `analyze-large`,  `webhook`, `lti-score` or `upkeep`." })
  queue!: string;

  @Field(() => String, { description: "The cause." })
  message!: string;

  @Field(() => Int, { description: "The number of failed attempts." })
  attemptCount!: number;

  @Field(() => Date, { description: "When the last attempt started." })
  attemptedAt!: Date;

  @Field(() => Date, { nullable: true, description: "When it will be tried again. Null if it has no attempts left." })
  retryAt!: Date | null;
}
