import { Arg, Args, Ctx, ID, Mutation, Resolver } from "type-graphql";
import type { KeyEvent } from "../engine/keystrokes/types.js";
import { RequireScope } from "../schema/access.js";
import { HandInArgs, IngestEventsInput, IngestReceipt, type KeyEvent as KeyEventInput } from "../schema/ingest.js";
import { Session } from "../schema/session.js";
import { closeSession, type HandInOptions, reviseSession } from "../services/ingest/close-session.js";
import { ingestBatch } from "../services/ingest/ingest-batch.js";
import { declareSecretPhrase } from "../services/ingest/secret-phrases.js";
import type { Context } from "./context.js";
import { PlainArg } from "./middleware/plain-arg.js";

/** Converts null fields to undefined: the API treats them alike, but the engine accepts only undefined. */
function toEngineEvent({ type, time, code, key, keyCode, repeat, modifiers }: KeyEventInput): KeyEvent {
  return {
    type,
    time,
    code: code ?? undefined,
    key: key ?? undefined,
    keyCode: keyCode ?? undefined,
    repeat: repeat ?? undefined,
    modifiers: modifiers ?? undefined,
  };
}

function toHandInOptions({
  templateText,
  recordingUnavailable,
  startedAt,
  userId,
  courseId,
}: HandInArgs): HandInOptions {
  return { templateText, wasRecordingUnavailable: recordingUnavailable, startedAt, userId, courseId };
}

@Resolver()
export class IngestResolver {
  @RequireScope("INGEST", "RECORD")
  @Mutation(() => IngestReceipt, {
    description: "Stores one batch. Creates the user, course and session if they don't exist. Safe to retry.",
  })
  ingestEvents(
    @PlainArg("input", () => IngestEventsInput, { description: "The batch." }) input: IngestEventsInput,
    @Ctx() { app, actor }: Context,
  ): Promise<IngestReceipt> {
    const events = input.events.map(toEngineEvent);
    return ingestBatch(app, actor, {
      ...input,
      events,
      edits: input.edits ?? [],
      focusLosses: input.focusLosses ?? [],
    });
  }

  @RequireScope("INGEST")
  @Mutation(() => Session, { description: "Marks the end of typing. Safe to retry." })
  closeSession(
    @Args(() => HandInArgs) args: HandInArgs,
    @Arg("finalText", () => String, {
      nullable: true,
      description:
        "The submitted text. The result reports how much of it the recorded typing accounts for. Only " +
        "`reviseSession` can change it.",
    })
    finalText: string | null | undefined,
    @Ctx() { app, actor }: Context,
  ): Promise<Session> {
    return closeSession(app, actor, args.sessionId, finalText, toHandInOptions(args));
  }

  @RequireScope("INGEST")
  @Mutation(() => Session, {
    description:
      "Hands the work in again, as the session's next version. Send the revision's batches to the same session " +
      "first. If the session is open, or the text is unchanged, this is `closeSession`. Safe to retry.",
  })
  reviseSession(
    @Args(() => HandInArgs) args: HandInArgs,
    @Arg("finalText", () => String, { description: "The whole of the revised text." }) finalText: string,
    @Ctx() { app, actor }: Context,
  ): Promise<Session> {
    return reviseSession(app, actor, args.sessionId, finalText, toHandInOptions(args));
  }

  @RequireScope("ENROLL")
  @Mutation(() => Boolean, {
    description:
      "Declares a phrase to be one user's secret. Call this before they first type it. The phrase's keys are then " +
      "never stored, and each attempt must be one batch. Safe to retry.",
  })
  async declareSecretPhrase(
    @Arg("userId", () => ID, { description: "The user whose secret it is." }) userId: string,
    @Arg("phraseId", () => ID, {
      description: "The phrase's ID, not its text. Many users may each have a different secret under the same ID.",
    })
    phraseId: string,
    @Ctx() { app, actor }: Context,
  ): Promise<boolean> {
    await declareSecretPhrase(app, actor, userId, phraseId);
    return true;
  }
}
