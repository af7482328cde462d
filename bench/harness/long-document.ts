// Sends a long simulated document, as a recorder would over many sittings.
import type { BatchContent } from "../../src/engine/keystrokes/types.js";
import { type ApiClient, buildIngestBody } from "./api-client.js";
import { simulateRecordedTyping } from "./simulated-typing.js";

const CHARACTERS_PER_STREAM = 4_000;
const EVENTS_PER_BATCH = 400;

export interface SessionAddress {
  sessionId: string;
  userId: string;
}

function splitIntoBatches({ events, edits }: BatchContent): BatchContent[] {
  const batchCount = Math.ceil(events.length / EVENTS_PER_BATCH);
  const editsPerBatch = Math.ceil(edits.length / batchCount);
  return Array.from({ length: batchCount }, (_, index) => ({
    events: events.slice(index * EVENTS_PER_BATCH, (index + 1) * EVENTS_PER_BATCH),
    edits: edits.slice(index * editsPerBatch, (index + 1) * editsPerBatch),
    focusLosses: [],
  }));
}

/** Types new prose in each stream, until one more would exceed `maxEventCount`. Returns the text, and the edit count. */
export async function ingestLongDocument(
  api: ApiClient,
  address: SessionAddress,
  maxEventCount: number,
): Promise<{ text: string; editCount: number }> {
  let [text, eventCount, editCount] = ["", 0, 0];
  for (let seed = 1; ; seed++) {
    const typed = simulateRecordedTyping(seed, CHARACTERS_PER_STREAM);
    eventCount += typed.events.length;
    if (eventCount > maxEventCount) return { text, editCount };
    const edits = typed.edits.map((edit) => ({ ...edit, position: edit.position + text.length }));
    for (const [batch, content] of splitIntoBatches({ ...typed, edits }).entries()) {
      await api.postBody(buildIngestBody({ ...address, streamId: `visit-${seed}`, batch }, JSON.stringify(content)));
    }
    editCount += edits.length;
    text += typed.edits.reduce(
      (typedText, edit) =>
        typedText.slice(0, edit.position) + edit.text + typedText.slice(edit.position + edit.removed),
      "",
    );
  }
}
