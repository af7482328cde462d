import { Arg, Ctx, FieldResolver, ID, Resolver, Root, type SubscribeResolverData, Subscription } from "type-graphql";
import { requireScope } from "../common/actor.js";
import { RequireScope } from "../schema/access.js";
import { Trust } from "../schema/monitoring.js";
import { Session } from "../schema/session.js";
import { refreshTrust } from "../services/monitoring/trust.js";
import { getSession } from "../services/queries/lookup.js";
import type { SessionRecord } from "../services/queries/request-reader.js";
import type { Context, SocketContext } from "./context.js";

/** The feed authorizes again before each value, so revocation or expiry of the credential ends the subscription. */
async function subscribeToTrust({
  args,
  context,
}: SubscribeResolverData<unknown, { sessionId: string }, SocketContext>): Promise<AsyncIterable<Trust | null>> {
  const { app, reauthenticate, trustFeed } = context;
  const loadAuthorizedSession = async (): Promise<SessionRecord> => {
    const actor = await reauthenticate();
    requireScope(actor, ["VERIFY", "IDENTIFY"], "`trust`");
    return getSession(app, actor, args.sessionId);
  };
  await context.reader.auditResultAccess(await loadAuthorizedSession());
  return trustFeed.subscribe(loadAuthorizedSession);
}

@Resolver(() => Session)
export class TrustResolver {
  @RequireScope("VERIFY", "IDENTIFY")
  @FieldResolver(() => Trust, {
    nullable: true,
    description:
      "The session's running trust as of its latest batch. Null for a phrase, or if its user has no profile.",
  })
  async trust(@Root() session: SessionRecord, @Ctx() { app, reader }: Context): Promise<Trust | null> {
    await reader.auditResultAccess(session);
    return refreshTrust(app, session);
  }
}

@Resolver()
export class TrustSubscriptionResolver {
  @RequireScope("VERIFY", "IDENTIFY")
  @Subscription(() => Trust, {
    nullable: true,
    subscribe: subscribeToTrust,
    description:
      "Sends a session's running trust immediately, then within a second of each batch, until the session is " +
      "closed.",
  })
  trust(
    @Root() trust: Trust | null,
    @Arg("sessionId", () => ID, { description: "The session to watch." }) _sessionId: string,
  ): Trust | null {
    return trust;
  }
}
