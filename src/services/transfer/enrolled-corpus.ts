import type { Actor } from "../../common/actor.js";
import type { LabeledTyping } from "../../engine/keystrokes/types.js";
import { listCorpusEnrollments } from "../../store/repositories/session-exports.js";
import { loadRecordings } from "../../workers/recordings.js";
import type { App } from "../app.js";

/**
 * Loads the enrolled sessions that are visible to `actor`, each with the batches it had at enrollment. A session's
 * label is its 1-based index in order of creation, which an evaluation uses as the chronological order.
 *
 * Sessions whose text was deleted are omitted, since the server never verifies the remaining fragments.
 */
export async function loadEnrolledCorpus({ db }: App, actor: Actor): Promise<LabeledTyping[]> {
  const corpus: LabeledTyping[] = [];
  for (const { sessionId, batchCount, userExternalId } of await listCorpusEnrollments(db, actor)) {
    const [{ typing }] = await loadRecordings(db, [{ id: sessionId, batchCount }]);
    corpus.push({ user: userExternalId, session: String(corpus.length + 1), ...typing });
  }
  return corpus;
}
