import { toFragments } from "../../engine/enrollment/fragments.js";
import { selectEnrollableKeystrokes } from "../../engine/quality/enrollment-fitness.js";
import { encodeBatch } from "../../store/codecs/batch/batch-codec.js";
import type { EncodedBatch, SessionExtent } from "../../store/repositories/batches.js";
import type { TaskContext } from "../task-context.js";

/** One batch per sitting. Fragments are used only to fit profiles, so they hold only enrollable keystrokes. */
export async function extractSessionFragments(context: TaskContext, session: SessionExtent): Promise<EncodedBatch[]> {
  const { typing } = await context.loadRecording(session);
  const sittings = toFragments(selectEnrollableKeystrokes(typing));
  return sittings.map((events) => ({
    eventCount: events.length,
    editCount: 0,
    content: encodeBatch({ events, edits: [], focusLosses: [] }),
  }));
}
