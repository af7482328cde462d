import { randomBytes, scrypt } from "node:crypto";
import type { Actor } from "../../common/actor.js";
import { ApiError } from "../../common/errors.js";
import { checkId } from "../../common/validation.js";
import type { BatchContent } from "../../engine/keystrokes/types.js";
import { runTransaction } from "../../store/database/handle.js";
import { lockPhrase } from "../../store/locks.js";
import type { BatchAddress } from "../../store/repositories/batches.js";
import {
  findSecretPhraseSalt,
  insertSecretPhrase,
  isSharedPhrase,
  type StoredPhraseSample,
} from "../../store/repositories/phrases.js";
import { findOrCreateUser } from "../../store/repositories/users.js";
import type { App } from "../app.js";

/** One of the equally strong configurations in OWASP's Password Storage Cheat Sheet. */
const SCRYPT_OPTIONS = { N: 2 ** 14, r: 8, p: 5 };
const HASH_BYTES = 32;
const SALT_BYTES = 16;

/** An attempt at a secret phrase, without its keys. `sample.text` is a salted hash. */
export interface RedactedAttempt extends StoredPhraseSample {
  /** The attempt's press times, with the key `Unidentified` in place of each real key. */
  content: BatchContent;
}

/** Idempotent. Several users may each have their own secret under one `phraseId`. */
export async function declareSecretPhrase(app: App, actor: Actor, userId: string, phraseId: string): Promise<void> {
  checkId("userId", userId);
  checkId("phraseId", phraseId);
  const { institutionId } = actor;
  if ((actor.onlyUser ?? userId) !== userId || (actor.onlyCourse ?? actor.onlySession) !== null) {
    throw new ApiError(
      "FORBIDDEN",
      "A secret phrase applies to all of a user's sessions, so a key confined to a course, a session or another user can't declare one.",
    );
  }
  await runTransaction(app.db, async (transaction) => {
    const ownerId = await findOrCreateUser(transaction, { institutionId, externalId: userId });
    await lockPhrase(transaction, institutionId, phraseId);
    if (await isSharedPhrase(transaction, institutionId, phraseId)) {
      throw new ApiError(
        "CONFLICT",
        "This phraseId is in use as a shared phrase, whose keys are stored. Choose another.",
      );
    }
    await insertSecretPhrase(transaction, { userId: ownerId, phraseId, salt: randomBytes(SALT_BYTES) });
  });
}

/** Returns null unless `address.phraseId` is a secret of the user. The result contains none of the batch's keys. */
export async function redactSecretAttempt(
  { db, analysis }: App,
  { institutionId, userId, phraseId, number }: BatchAddress,
  { events, edits, focusLosses }: BatchContent,
): Promise<RedactedAttempt | null> {
  if (phraseId === null) return null;
  const salt = await findSecretPhraseSalt(db, { institutionId, externalId: userId }, phraseId);
  if (!salt) return null;
  if (number !== 0) throw createSingleBatchError();

  const { sample, quality, pressTimes } = await analysis.run("sampleSecretAttempt", { events, edits, focusLosses });
  const redactedEvents = pressTimes.flatMap((time) =>
    (["DOWN", "UP"] as const).map((type) => ({ type, time, key: "Unidentified" })),
  );
  return {
    content: { events: redactedEvents, edits: [], focusLosses: [] },
    sample: { ...sample, text: await hashPhraseText(sample.text, salt) },
    quality,
  };
}

export function createSingleBatchError(): ApiError {
  return new ApiError(
    "CONFLICT",
    "An attempt at a secret phrase is one batch, number 0, with its phraseId, since its keys are never stored.",
  );
}

function hashPhraseText(text: string, salt: Uint8Array): Promise<string> {
  return new Promise((resolve, reject) =>
    scrypt(text, salt, HASH_BYTES, SCRYPT_OPTIONS, (error, hash) =>
      error ? reject(error) : resolve(hash.toString("base64")),
    ),
  );
}
