// Converts parsed file content to the streams and batches that the server stores.
import type { Batch, BatchContent, KeyEvent, Stream } from "../../../engine/keystrokes/types.js";
import type { KeyIdentity } from "../keys/key-identity.js";
import type { ImportedStream } from "../../types.js";

/** Do not change: importing a file again is idempotent only if it yields identical batches, and conflicts otherwise. */
const ITEMS_PER_BATCH = 10_000;

export interface ImportedKeystroke {
  key: KeyIdentity;
  press: number;
  release: number | null;
  /** The times of the auto-repeat keydowns while the key was held. */
  repeatTimes?: number[];
}

export function sortByTime<Item extends { time: number }>(items: Item[]): Item[] {
  return items.sort((a, b) => a.time - b.time);
}

export function sortByPress<Item extends ImportedKeystroke>(keystrokes: Item[]): Item[] {
  return keystrokes.sort((a, b) => a.press - b.press);
}

/** Sets every field, even to undefined: objects of one shape are several times faster to create, sort and encode. */
export function createKeyEvent(
  type: KeyEvent["type"],
  time: number,
  identity: KeyIdentity,
  repeat?: boolean,
): KeyEvent {
  const { code, key, keyCode, modifiers } = identity;
  return { type, time, code, key, keyCode, repeat, modifiers };
}

/**
 * Sorts `keystrokes` in place and returns their events. A release that precedes its press is
 * moved to the press time.
 */
export function toKeyEvents(keystrokes: ImportedKeystroke[]): KeyEvent[] {
  const events: KeyEvent[] = [];
  for (const { key, press, release, repeatTimes } of sortByPress(keystrokes)) {
    events.push(createKeyEvent("DOWN", press, key, false));
    if (repeatTimes) for (const time of repeatTimes) events.push(createKeyEvent("DOWN", time, key, true));
    if (release !== null) events.push(createKeyEvent("UP", Math.max(press, release), key, false));
  }
  return sortByTime(events);
}

/** Returns the time of the first event or edit in the first batch, or undefined if there is none. */
export function getStartTime(streams: readonly Stream[]): number | undefined {
  const batch = streams.at(0)?.batches.at(0);
  return (batch?.events.at(0) ?? batch?.edits.at(0))?.time;
}

export function toSingleStream({ events = [], edits = [], focusLosses = [] }: Partial<BatchContent>): ImportedStream[] {
  const batches: Batch[] = [];
  for (let start = 0; start < Math.max(events.length, edits.length, focusLosses.length); start += ITEMS_PER_BATCH) {
    const end = start + ITEMS_PER_BATCH;
    batches.push({
      number: batches.length,
      events: events.slice(start, end),
      edits: edits.slice(start, end),
      focusLosses: focusLosses.slice(start, end),
    });
  }
  return [{ batches }];
}
