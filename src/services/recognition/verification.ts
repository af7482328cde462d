import { type Actor, requireScope } from "../../common/actor.js";
import { getResultAfterTextDeletion } from "../../engine/decision/deleted-text.js";
import type { VerificationResult } from "../../engine/decision/types.js";
import type { SessionRecord } from "../../store/records.js";
import { getStoredVerification } from "../../store/repositories/results.js";
import type { SessionClaim, VerificationOutput } from "../../workers/tasks/types.js";
import type { App } from "../app.js";
import { recordSessionAudit } from "../privacy/audit-log.js";
import { findSessionOfUser, getSession, getUser } from "../queries/lookup.js";

export type { SessionClaim, VerificationResult };
export type ClaimResult = VerificationResult & { claim: SessionClaim };

/** Verifies the claim that `userId`, by default the session's own user, typed the session, and audits the request. */
export async function verifySession(
  app: App,
  actor: Actor,
  sessionId: string,
  userId?: string | null,
): Promise<ClaimResult> {
  const session = await getSession(app, actor, sessionId);
  const claimedId =
    userId === null || userId === undefined ? session.userId : await getClaimedUserId(app, actor, session, userId);
  const action = claimedId === session.userId ? "VIEWED_RESULT" : "IDENTIFIED";
  const [result] = await Promise.all([
    verifyClaim(app, { session, userId: claimedId }),
    recordSessionAudit(app.db, actor, action, [session]),
  ]);
  return result;
}

/** Computes the result, or reads the stored one if the session's typing has been deleted. */
export async function verifyClaim(app: App, claim: SessionClaim): Promise<ClaimResult> {
  const { session, userId } = claim;
  if (!session.textDeletedAt) return { ...(await runVerification(app, claim)).result, claim };
  const stored = await getStoredVerification(app.db, session.id);
  return { ...getResultAfterTextDeletion(stored, userId === session.userId), claim };
}

/** The session must still have its key events. */
export function runVerification(app: App, claim: SessionClaim): Promise<VerificationOutput> {
  return app.analysis.run("verifySession", claim);
}

/** Checks the scope before existence, so that a caller without IDENTIFY can't learn which users exist. */
async function getClaimedUserId(app: App, actor: Actor, session: SessionRecord, userId: string): Promise<number> {
  if (await findSessionOfUser(app, actor, session.externalId, userId)) return session.userId;
  requireScope(actor, ["IDENTIFY"], "A `userId` other than the session's user");
  return (await getUser(app, actor, userId)).id;
}
