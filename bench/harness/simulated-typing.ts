// Generates ingest load. The typing is simulated because the real tables lack most fields that the recorder sends.
import type { BatchContent, KeyEvent } from "../../src/engine/keystrokes/types.js";
import { simulatedProse, simulatedTypist, simulateTyping } from "../../src/engine/simulation/index.js";
import { type ApiClient, buildIngestBody } from "./api-client.js";
import { createRange } from "./measure.js";

export const EVENTS_PER_BATCH = 200;

export type BatchSender = () => Promise<unknown>;

/** Fills every field, and rounds the time to Chromium's resolution of 0.1 ms. */
function toRecordedEvent({ type, time, code, key = "", modifiers = [] }: KeyEvent): KeyEvent {
  const keyCode = key.toUpperCase().charCodeAt(0);
  return { type, time: Math.round(time * 10) / 10, code, key, keyCode, repeat: false, modifiers };
}

export function simulateRecordedTyping(seed: number, characterCount: number): BatchContent {
  const typed = simulateTyping(simulatedTypist(seed), simulatedProse(seed, characterCount), { seed });
  const edits = typed.edits.map((edit) => ({ ...edit, time: Math.round(edit.time * 10) / 10 }));
  return { ...typed, events: typed.events.map(toRecordedEvent), edits };
}

/** Returns the JSON of `count` distinct batches of key events. */
export function buildKeyEventBatches(count: number): string[] {
  const { events } = simulateRecordedTyping(1, (count * EVENTS_PER_BATCH) / 2);
  return createRange(count).map((batch) =>
    JSON.stringify({ events: events.slice(batch * EVENTS_PER_BATCH, (batch + 1) * EVENTS_PER_BATCH) }),
  );
}

/** Creates a session and returns a function that sends its next batch with its recorder token. */
export async function openRecording(api: ApiClient, id: string, batches: readonly string[]): Promise<BatchSender> {
  const address = { sessionId: id, userId: id };
  const token = await api.createRecorderToken(address);
  let nextBatch = 0;
  const sendBatch = (): Promise<unknown> => {
    const batch = nextBatch++;
    return api.postBody(buildIngestBody({ ...address, batch }, batches[batch % batches.length]), token);
  };
  await sendBatch();
  return sendBatch;
}
