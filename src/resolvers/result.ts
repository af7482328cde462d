import { Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import { RequireScope } from "../schema/access.js";
import { AnalysisStateEnum } from "../schema/background-work.js";
import { Session } from "../schema/session.js";
import { Result, Verification } from "../schema/verification.js";
import type { SessionRecord, SessionResult } from "../services/queries/request-reader.js";
import { type AnalysisState, parseStoredVerification } from "../services/recognition/results.js";
import type { ClaimResult } from "../services/recognition/verification.js";
import type { Context } from "./context.js";

@Resolver(() => Session)
export class SessionResultResolver {
  @RequireScope("VERIFY", "IDENTIFY")
  @FieldResolver(() => Result, {
    nullable: true,
    description:
      "The stored verification. Null until the session is analyzed, which happens shortly after it is closed.",
  })
  result(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<SessionResult | null> {
    return reader.loadResult(session);
  }

  @RequireScope("VERIFY", "IDENTIFY")
  @FieldResolver(() => AnalysisStateEnum, {
    description:
      "Whether the stored results of its versions are up to date. Reading it is not audited, so it can be polled.",
  })
  analysisState(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<AnalysisState> {
    return reader.loadAnalysisState(session);
  }
}

@Resolver(() => Result)
export class ResultResolver {
  @FieldResolver(() => Verification, { description: "The verification as it was stored." })
  verification(@Root() result: SessionResult): ClaimResult {
    return parseStoredVerification(result, result.session);
  }

  @FieldResolver(() => Boolean, {
    description:
      "False if the session, the engine, or the enrolled typing of its user or of those it is compared with has " +
      "changed since the result was computed. The query `verification` always computes a fresh one.",
  })
  current(@Root() result: SessionResult, @Ctx() { reader }: Context): Promise<boolean> {
    return reader.isResultCurrent(result);
  }
}
