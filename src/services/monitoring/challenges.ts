import type { Actor } from "../../common/actor.js";
import { ApiError, createNotFoundError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import { checkCount, checkLabel } from "../../common/validation.js";
import type { Verdict } from "../../engine/types.js";
import type { ChallengeRecord, SessionRecord } from "../../store/records.js";
import { deleteChallenge, insertChallenge } from "../../store/repositories/challenges.js";
import type { App } from "../app.js";
import { closeSession } from "../ingest/close-session.js";
import { getSession, getUser } from "../queries/lookup.js";
import { type ClaimResult, verifySession } from "../recognition/verification.js";

export type ChallengeOutcome = "PASSED" | "WRONG_TEXT" | "WRONG_RHYTHM" | "UNDECIDED";

/** Applies when the typed text is correct. */
const OUTCOME_BY_VERDICT: Record<Verdict, ChallengeOutcome> = {
  MATCH: "PASSED",
  MISMATCH: "WRONG_RHYTHM",
  INCONCLUSIVE: "UNDECIDED",
  INSUFFICIENT_DATA: "UNDECIDED",
};

export async function issueChallenge(
  app: App,
  actor: Actor,
  userId: string,
  lifetimeSeconds: number,
): Promise<ChallengeRecord> {
  checkCount("lifetimeSeconds", lifetimeSeconds, LIMITS.challengeSeconds);
  const user = await getUser(app, actor, userId);
  const text = await app.analysis.run("generateChallengeText", user.id);
  if (text === null) {
    throw new ApiError("CONFLICT", `User ${JSON.stringify(userId)} has no profile, which a challenge requires.`);
  }
  return insertChallenge(app.db, { userId: user.id, text, expiresAt: new Date(Date.now() + 1_000 * lifetimeSeconds) });
}

/** Deletes the challenge before the answer is checked, so that each challenge allows one attempt. */
async function consumeChallenge({ db }: App, challengeId: string, session: SessionRecord): Promise<ChallengeRecord> {
  checkLabel("challengeId", challengeId);
  const challenge = await deleteChallenge(db, challengeId, session.userId);
  if (!challenge) throw createNotFoundError("unanswered challenge for this session's user with the ID", challengeId);
  if (challenge.expiresAt <= new Date()) throw new ApiError("CONFLICT", "The challenge has expired. Issue another.");
  return challenge;
}

/** Closes the session, checks its text against the challenge, and verifies its timings against the user's profile. */
export async function answerChallenge(
  app: App,
  actor: Actor,
  challengeId: string,
  sessionId: string,
): Promise<{ outcome: ChallengeOutcome; verification: ClaimResult }> {
  const { text } = await consumeChallenge(app, challengeId, await getSession(app, actor, sessionId));
  const session = await closeSession(app, actor, sessionId);
  const isTextCorrect = await app.analysis.run("checkChallengeText", { session, text });
  const verification = await verifySession(app, actor, sessionId);
  return { outcome: isTextCorrect ? OUTCOME_BY_VERDICT[verification.verdict] : "WRONG_TEXT", verification };
}
