import type { BatchContent } from "../../../src/engine/keystrokes/types.js";
import { createRange } from "../../harness/measure.js";
import { simulateRecordedTyping } from "../../harness/simulated-typing.js";

export const BATCH_INTERVAL_MS = 5_000;
/** Equals 48 words per minute at BATCH_INTERVAL_MS. */
const CHARACTERS_PER_BATCH = 20;

/** The requests of a simulated student, precomputed to keep the load generator's CPU use low. */
export interface TypingScript {
  /** The JSON of each batch's events, edits and focus losses. */
  batches: string[];
  finalText: string;
}

function serializeTimeRange({ events, edits }: BatchContent, startTime: number, endTime: number): string {
  const isInRange = ({ time }: { time: number }): boolean => time >= startTime && time < endTime;
  return JSON.stringify({ events: events.filter(isInRange), edits: edits.filter(isInRange), focusLosses: [] });
}

export function buildTypingScript(seed: number, batchCount: number): TypingScript {
  const typing = simulateRecordedTyping(seed, batchCount * CHARACTERS_PER_BATCH);
  const getBatchStartTime = (batch: number): number =>
    typing.events[Math.floor((batch * typing.events.length) / batchCount)]?.time ?? Infinity;
  return {
    batches: createRange(batchCount).map((batch) =>
      serializeTimeRange(typing, getBatchStartTime(batch), getBatchStartTime(batch + 1)),
    ),
    finalText: typing.edits.reduce((text, edit) => text.slice(0, edit.position) + edit.text, ""),
  };
}
