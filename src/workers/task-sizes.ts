// How much stored typing a task reads, as far as its input tells.
import { sum } from "d3-array";
import type { SessionSize } from "../store/records.js";
import type { TaskName } from "./task-registry.js";

/** About 10,000 keystrokes, or an essay of 1,500 words. */
const MAX_INTERACTIVE_SIZE = { eventCount: 20_000, byteCount: 2 ** 19 };
/** These take seconds, whatever their input. */
const BULK_TASK_NAMES: readonly TaskName[] = ["groupSessionsByTypist"];

/** An input names a session by being one, by its property `session`, or as an array of those. */
export function listInputSessions(input: unknown): SessionSize[] {
  if (typeof input !== "object" || input === null) return [];
  if (Array.isArray(input))
    return [...new Map(input.flatMap(listInputSessions).map((size) => [size.id, size])).values()];
  if ("byteCount" in input) return [input as SessionSize];
  return "session" in input ? listInputSessions(input.session) : [];
}

/** True if the task would noticeably delay the other tasks of its thread. */
export function isBulkTask(name: TaskName, input: unknown): boolean {
  const sessions = listInputSessions(input);
  return (
    BULK_TASK_NAMES.includes(name) ||
    sum(sessions, ({ eventCount }) => eventCount) > MAX_INTERACTIVE_SIZE.eventCount ||
    sum(sessions, ({ byteCount }) => byteCount) > MAX_INTERACTIVE_SIZE.byteCount
  );
}
