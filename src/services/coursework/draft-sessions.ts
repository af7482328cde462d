import { ApiError } from "../../common/errors.js";
import type { Database } from "../../store/database/handle.js";
import type { SessionRecord } from "../../store/records.js";
import { detectDrafts } from "../../store/repositories/submissions.js";

/** Only its student hands a draft in. Closing its session would let enrollment put its words in a readable trie. */
export async function checkNotDraft(db: Database, session: SessionRecord): Promise<void> {
  const [isDraft] = await detectDrafts(db, [session]);
  if (!isDraft) return;
  throw new ApiError(
    "CONFLICT",
    `Session ${JSON.stringify(session.externalId)} is a draft. It can't be closed or enrolled until the student hands it in.`,
  );
}
