import { compareRhythm, explainScore } from "../../engine/explanation/explain.js";
import type { Explanation, Rhythm } from "../../engine/explanation/types.js";
import type { Typing } from "../../engine/keystrokes/types.js";
import type { Profile } from "../../engine/likelihood/index.js";
import { isGuestClaim } from "../guest-claims.js";
import { loadSubmittedProbe } from "../submitted-probe.js";
import type { TaskContext } from "../task-context.js";
import type { SessionClaim } from "./types.js";

/**
 * `typing` has only the keystrokes that are scored. Null if the session is a phrase attempt or its text is deleted, or
 * if the user has no profile without it.
 */
async function loadTypingAndProfile(
  context: TaskContext,
  { session, userId }: SessionClaim,
): Promise<{ typing: Typing; profile: Profile } | null> {
  if (session.textDeletedAt || session.phraseId !== null || isGuestClaim({ session, userId })) return null;
  const fitted = await context.profiles.findUserProfile(userId, session.id);
  if (!fitted?.model) return null;
  const { typing, prose } = await loadSubmittedProbe(context.db, session);
  return { typing: { ...typing, keystrokes: prose.keystrokes }, profile: fitted.model };
}

export async function explainSession(
  context: TaskContext,
  { first, ...claim }: SessionClaim & { first: number },
): Promise<Explanation | null> {
  const input = await loadTypingAndProfile(context, claim);
  return input && explainScore(input.typing, input.profile, first);
}

export async function compareSessionRhythm(context: TaskContext, claim: SessionClaim): Promise<Rhythm | null> {
  const input = await loadTypingAndProfile(context, claim);
  return input && compareRhythm(input.typing, input.profile);
}
