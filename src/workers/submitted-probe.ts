import type { AssessedProbe } from "../engine/quality/assess-quality.js";
import { assessSubmittedTyping } from "../engine/submitted-typing.js";
import type { Database } from "../store/database/handle.js";
import type { SessionRecord } from "../store/records.js";
import { checkUndamaged } from "../store/repositories/batches.js";
import { loadFinalTexts } from "../store/repositories/final-texts.js";
import { loadRecordings } from "./recordings.js";

/**
 * The keystrokes that the session's verdict is scored on. Excused gaps concern only text that has no keystrokes, so
 * unlike `loadSubmittedSession` this doesn't read the consent history: without a final text it takes one statement.
 */
export async function loadSubmittedProbe(db: Database, session: SessionRecord): Promise<AssessedProbe> {
  const [[recording], [text]] = await Promise.all([loadRecordings(db, [session]), loadFinalTexts(db, [session])]);
  checkUndamaged(recording.streams);
  return assessSubmittedTyping({ ...recording, ...text }).probe;
}
