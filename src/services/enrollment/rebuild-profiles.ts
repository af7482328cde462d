import type { Actor } from "../../common/actor.js";
import { hasEnrollment, listInstitutionEnrollments } from "../../store/repositories/enrollments.js";
import { deleteTrieRows, insertTrieRows } from "../../store/repositories/trie-rows.js";
import type { App } from "../app.js";
import { changeEnrollment, extractTrieWords, fitUserProfile } from "./profile-updates.js";

/** Recomputes the institution's tries and profiles from the enrolled batches. Returns the enrolled session count. */
export async function rebuildProfiles(
  app: App,
  actor: Actor,
  reportProgress: (completedCount: number, totalCount: number) => void,
): Promise<number> {
  const enrollments = await listInstitutionEnrollments(app.db, actor.institutionId);
  for (const [index, { session, batchCount }] of enrollments.entries()) {
    const words = await extractTrieWords(app, { ...session, batchCount });
    await changeEnrollment(app, session, async (transaction) => {
      // The enrollment may have changed since it was listed.
      if (!(await hasEnrollment(transaction, session.id, batchCount))) return false;
      await deleteTrieRows(transaction, session.id);
      await insertTrieRows(transaction, session.id, words);
      return true;
    });
    reportProgress(index + 1, enrollments.length);
  }
  for (const userId of new Set(enrollments.map(({ session }) => session.userId))) await fitUserProfile(app, userId);
  return enrollments.length;
}
