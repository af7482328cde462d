import { simulateEssay } from "./simulated-class.js";
import { waitForCurrentResult } from "./wait.js";

/** Unrelated to any simulated essay, and about three times as long as one. */
export const UNTYPED_TEXT = "Quite another argument, concerning volcanoes, jazz and the price of wheat. ".repeat(40);

/** A simulated essay followed by a paste of `UNTYPED_TEXT`. */
export function simulatePastedEssay(typist, day) {
  const { text, content } = simulateEssay(typist, day);
  const time = content.edits.at(-1).time + 900;
  const paste = { time, inputType: "insertFromPaste", position: text.length, text: UNTYPED_TEXT, removed: 0 };
  return { text: text + UNTYPED_TEXT, content: { ...content, edits: [...content.edits, paste] } };
}

/** A simulated essay typed after `initialText`, on a page that was loaded with that text. */
export function simulateContinuation(initialText, typist, day, characters) {
  const { text, content } = simulateEssay(typist, day, characters);
  const restore = { time: content.events[0].time - 500, inputType: "initialText", position: 0, text: initialText };
  const edits = content.edits.map((edit) => ({ ...edit, position: edit.position + initialText.length }));
  return { text: initialText + text, content: { ...content, edits: [restore, ...edits] } };
}

/** Ingests and closes a session of `ada` in the course `history`. Returns `fields` of its stored verification. */
export async function submitSession(client, sessionId, { content, text = null }, fields = "verdict") {
  await client.ingest({ sessionId, userId: "ada", courseId: "history", ...content });
  await client.close(sessionId, text);
  return waitForCurrentResult(client, sessionId, fields);
}
