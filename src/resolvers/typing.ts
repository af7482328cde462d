import { Arg, Args, Ctx, FieldResolver, ID, Int, Resolver, Root } from "type-graphql";
import type * as engine from "../engine/keystrokes/types.js";
import { Edit, KeyEvent } from "../schema/ingest.js";
import { SliceArgs } from "../schema/lists.js";
import { Session } from "../schema/session.js";
import { Keystroke, QualityReport, Word } from "../schema/typing.js";
import type { SessionRecord } from "../services/queries/request-reader.js";
import type { Context } from "./context.js";
import { AuditTextAccess } from "./middleware/audit-text-access.js";

const STREAM_ID_OPTIONS = {
  nullable: true,
  description: "Restricts the list to one stream. Default: all streams, concatenated.",
};

@Resolver(() => Session)
export class TypingResolver {
  @FieldResolver(() => Int, { description: "The number of keystrokes after repair." })
  keystrokeCount(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<number> {
    return reader.typing.countKeystrokes(session);
  }

  @FieldResolver(() => QualityReport, {
    description: "Counts of the irregularities that repair found in the session's events.",
  })
  quality(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<QualityReport> {
    return reader.typing.loadQualityReport(session);
  }

  @AuditTextAccess<SessionRecord>((session) => session)
  @FieldResolver(() => [KeyEvent], { description: "Its key events as they were sent, in order of batch number." })
  events(
    @Root() session: SessionRecord,
    @Arg("streamId", () => ID, STREAM_ID_OPTIONS) streamId: string | null | undefined,
    @Args(() => SliceArgs) range: SliceArgs,
    @Ctx() { reader }: Context,
  ): Promise<engine.KeyEvent[]> {
    return reader.typing.listEvents(session, streamId ?? null, range);
  }

  @AuditTextAccess<SessionRecord>((session) => session)
  @FieldResolver(() => [Edit], { description: "Its changes to the text as they were sent, in order of batch number." })
  edits(
    @Root() session: SessionRecord,
    @Arg("streamId", () => ID, STREAM_ID_OPTIONS) streamId: string | null | undefined,
    @Args(() => SliceArgs) range: SliceArgs,
    @Ctx() { reader }: Context,
  ): Promise<Edit[]> {
    return reader.typing.listEdits(session, streamId ?? null, range);
  }

  @AuditTextAccess<SessionRecord>((session) => session)
  @FieldResolver(() => [Keystroke], { description: "Its keystrokes after repair, ordered by stream and then by time." })
  keystrokes(
    @Root() session: SessionRecord,
    @Args(() => SliceArgs) range: SliceArgs,
    @Ctx() { reader }: Context,
  ): Promise<Keystroke[]> {
    return reader.typing.listKeystrokes(session, range);
  }

  @AuditTextAccess<SessionRecord>((session) => session)
  @FieldResolver(() => [Word], { description: "Its words with their intervals, in the order typed." })
  words(
    @Root() session: SessionRecord,
    @Args(() => SliceArgs) range: SliceArgs,
    @Ctx() { reader }: Context,
  ): Promise<Word[]> {
    return reader.typing.listWords(session, range);
  }

  @AuditTextAccess<SessionRecord>((session) => session)
  @FieldResolver(() => String, {
    nullable: true,
    description: "The `finalText` of the current version, if one was handed in.",
  })
  finalText(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<string | null> {
    return reader.loadFinalText(session);
  }
}
