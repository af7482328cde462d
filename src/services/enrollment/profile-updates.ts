import type { Word } from "../../engine/context-tree/words.js";
import { type Database, runTransaction } from "../../store/database/handle.js";
import { lockUserForEnrollment } from "../../store/locks.js";
import type { SessionRecord } from "../../store/records.js";
import { findProfile, replaceProfile } from "../../store/repositories/profiles.js";
import type { App } from "../app.js";

/**
 * Runs `applyChange` in a transaction that holds the enrollment lock of the session's user. If it returns true, meaning
 * that the enrolled data changed, the same transaction enqueues an analysis of the user and replaces their profile.
 * A phrase session is not part of the profile, so it doesn't cause a replacement.
 */
export async function changeEnrollment(
  app: App,
  { userId, phraseId }: SessionRecord,
  applyChange: (transaction: Database) => Promise<boolean>,
): Promise<void> {
  await runTransaction(app.db, async (transaction) => {
    await lockUserForEnrollment(transaction, userId);
    if (!(await applyChange(transaction))) return;
    await app.jobs.enqueueJobs(transaction, "analyze", [{ userId }]);
    if (phraseId === null) await replaceProfile(transaction, userId);
  });
}

/** Fits and stores the user's profile, so that a later query doesn't have to. */
export async function fitUserProfile(app: App, userId: number): Promise<void> {
  const profile = await findProfile(app.db, userId);
  if (profile) await app.analysis.run("loadEnrollmentStates", [profile]);
}

/** Returns no words for a phrase, or for a session whose text is not retained, since a trie reveals its words. */
export async function extractTrieWords(app: App, session: SessionRecord): Promise<Word[]> {
  return session.storagePolicy === "EVENTS" && session.phraseId === null
    ? app.analysis.run("extractSessionWords", session)
    : [];
}
