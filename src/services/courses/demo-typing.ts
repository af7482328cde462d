// The typing of `keywitness demo`. All of it is simulated, so it is no evidence of accuracy.
import type { BatchContent } from "../../engine/keystrokes/types.js";
import { INPUT_PATHS, simulatedTypist, simulateTyping } from "../../engine/simulation/index.js";

export const IMPOSTOR_SEED = 77;
const SCRIPTED_INTERVAL_MS = 143;
const SCRIPTED_HOLD_MS = 77;
const STUDENT_NAMES = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Rowan", "Willow", "Yew"];

/** A segment of a document. A numeric `source` is the seed of a simulated typist, which is also a student's number. */
export type Segment = [source: number | "paste" | "script" | "touch", characterCount: number];

/** `student` is from 1. */
export function getDemoStudent(student: number): { userId: string; name: string } {
  return { userId: `student-${student}`, name: `${STUDENT_NAMES[student - 1]} (simulated)` };
}

/** Replays the key presses with a constant interval and hold time, as a script would. */
function toScriptedTyping({ events }: BatchContent): BatchContent {
  const presses = events.filter(({ type, key }) => type === "DOWN" && key !== "Shift");
  const scriptedEvents = presses.flatMap((press, index) => [
    { ...press, time: SCRIPTED_INTERVAL_MS * index },
    { ...press, type: "UP" as const, time: SCRIPTED_INTERVAL_MS * index + SCRIPTED_HOLD_MS },
  ]);
  return { events: scriptedEvents, edits: [], focusLosses: [] };
}

export function simulateSegment(
  source: Segment[0],
  student: number,
  text: string,
  seed: number,
  start: number,
): BatchContent {
  if (source === "script")
    return toScriptedTyping(simulateTyping(simulatedTypist(IMPOSTOR_SEED), text, { seed, start }));
  if (source === "touch")
    return INPUT_PATHS.shortHolds.transform(simulateTyping(simulatedTypist(student), text, { seed, start }));
  if (source !== "paste") return simulateTyping(simulatedTypist(source), text, { seed, start });
  return {
    events: [],
    edits: [{ time: start, inputType: "insertFromPaste", position: 0, text, removed: 0 }],
    focusLosses: [],
  };
}
