import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { LIMITS } from "../../common/limits.js";
import type { Database } from "../../store/database/handle.js";
import { lockPhrase } from "../../store/locks.js";
import type { SessionRecord } from "../../store/records.js";
import { countPhraseAttempts, isSecretPhrase } from "../../store/repositories/phrases.js";

const MINUTE_MS = 60_000;

/**
 * Checks a phrase session that `transaction` has just created. It must not store keys under a secret's `phraseId`, and
 * an actor confined to a user or session must stay within the rate limit. A free-text session always passes.
 */
export async function checkPhraseAttempt(transaction: Database, actor: Actor, session: SessionRecord): Promise<void> {
  const { institutionId, phraseId, storagePolicy } = session;
  if (phraseId === null) return;
  await lockPhrase(transaction, institutionId, phraseId);
  if (storagePolicy !== "SECRET" && (await isSecretPhrase(transaction, institutionId, phraseId))) {
    throw new ApiError(
      "CONFLICT",
      "This phraseId is for secrets. Call declareSecretPhrase for this user before they type it.",
    );
  }
  if ((actor.onlyUser ?? actor.onlySession) === null) return;
  const { attempts, minutes } = LIMITS.phraseAttempts;
  const windowStart = new Date(Date.now() - minutes * MINUTE_MS);
  if ((await countPhraseAttempts(transaction, session, windowStart)) > attempts) {
    throw new ApiError("TRY_LATER", `A student may try a phrase ${attempts} times in ${minutes} minutes.`);
  }
}
