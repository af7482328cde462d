import { repair } from "../../../src/engine/keystrokes/repair.js";
import type { Batch, KeyEvent, Typing } from "../../../src/engine/keystrokes/types.js";

/** A `code`, or any of an event's other fields. */
type Key = string | Partial<KeyEvent>;

const toEventFields = (key: Key) => (typeof key === "string" ? { code: key } : key);

export const pressKey = (key: Key, time: number): KeyEvent => ({ type: "DOWN", time, ...toEventFields(key) });
export const releaseKey = (key: Key, time: number): KeyEvent => ({ type: "UP", time, ...toEventFields(key) });
export const typeKey = (key: Key, time: number, holdMs = 80) => [pressKey(key, time), releaseKey(key, time + holdMs)];
export const typeKeys = (keys: Key[], start = 0) => keys.flatMap((key, index) => typeKey(key, start + index * 150));

export function createBatch(number: number, events: readonly KeyEvent[], focusLosses: number[] = []): Batch {
  return { number, events, edits: [], focusLosses };
}

export const repairKeyEvents = (...events: (KeyEvent | readonly KeyEvent[])[]) =>
  repair([{ batches: [createBatch(0, events.flat())] }]);

export const listKeystrokeTimes = ({ keystrokes }: Typing) =>
  keystrokes.map(({ code, press, release }) => [code, press, release]);
export const getTypedText = ({ keystrokes }: Typing) => keystrokes.map(({ character }) => character ?? "").join("");

/** The initial of each keystroke's role: `LSB` means LETTER, SKIPPED, BOUNDARY. */
export const getRoleInitials = ({ keystrokes }: Typing) => keystrokes.map(({ role }) => role[0]).join("");

/** The quality report without its zero and null values. */
export const getNonzeroCounts = ({ quality }: Typing) =>
  Object.fromEntries(Object.entries(quality).filter(([, count]) => count));
