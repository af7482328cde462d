import { Args, Ctx, FieldResolver, Resolver, Root } from "type-graphql";
import { ORIGINS } from "../engine/composition/types.js";
import { RequireStaffScope } from "../schema/access.js";
import { Composition, OriginShare, ReplayStep, TextSpan } from "../schema/composition.js";
import { SliceArgs } from "../schema/lists.js";
import { Session } from "../schema/session.js";
import type { SessionRecord } from "../services/queries/request-reader.js";
import type { SessionComposition } from "../services/queries/typing-reader.js";
import type { Context } from "./context.js";
import { AuditTextAccess } from "./middleware/audit-text-access.js";

@Resolver(() => Session)
export class SessionCompositionResolver {
  @RequireStaffScope()
  @FieldResolver(() => Composition, {
    description: "How the session's text was produced: typed, pasted, dictated and so on.",
  })
  composition(@Root() session: SessionRecord, @Ctx() { reader }: Context): Promise<SessionComposition> {
    return reader.typing.loadComposition(session);
  }
}

@Resolver(() => Composition)
export class CompositionResolver {
  @AuditTextAccess<SessionComposition>(({ session }) => session)
  @FieldResolver(() => String, {
    description: "The final text if one was sent, otherwise the text reconstructed from the recording.",
  })
  text(@Root() { text }: SessionComposition): string {
    return text;
  }

  @FieldResolver(() => [OriginShare], { description: "How much of the text has each origin." })
  shares(@Root() { shares }: SessionComposition): OriginShare[] {
    return ORIGINS.map((origin) => ({ origin, share: shares[origin] }));
  }

  @AuditTextAccess<SessionComposition>(({ session }) => session)
  @FieldResolver(() => [TextSpan], { description: "The text divided into spans by origin, in order and without gaps." })
  spans(
    @Root() { session }: SessionComposition,
    @Args(() => SliceArgs) range: SliceArgs,
    @Ctx() { reader }: Context,
  ): Promise<TextSpan[]> {
    return reader.typing.listSpans(session, range);
  }

  @AuditTextAccess<SessionComposition>(({ session }) => session)
  @FieldResolver(() => [ReplayStep], {
    description: "The edits that produce `text` when applied in order to an empty text.",
  })
  steps(
    @Root() { session }: SessionComposition,
    @Args(() => SliceArgs) range: SliceArgs,
    @Ctx() { reader }: Context,
  ): Promise<ReplayStep[]> {
    return reader.typing.listSteps(session, range);
  }
}
