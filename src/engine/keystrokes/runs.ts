import { isSameKey } from "./key-identity.js";
import { replaceStaleTimes, type RetimedEvent } from "./stale-downs.js";
import type { Batch, Edit, KeyEvent, Stream } from "./types.js";

/** The content of consecutively numbered batches of one stream, sorted by time. */
export interface Run {
  events: RetimedEvent[];
  /** In the order of upload. */
  edits: Edit[];
  focusLosses: number[];
}

/** Splits a stream at each missing batch. Its content is unknown, so no keystroke or interval may span it. */
export function splitIntoRuns({ batches }: Stream): Run[] {
  const groups: Batch[][] = [];
  batches.forEach((batch, index) => {
    if (index === 0 || batch.number !== batches[index - 1].number + 1) groups.push([]);
    groups[groups.length - 1].push(batch);
  });
  return groups.map((group) => {
    const edits = group.flatMap((batch) => batch.edits);
    const focusLosses = group.flatMap((batch) => batch.focusLosses).sort((a, b) => a - b);
    return { events: sortEventsByTime(group, edits), edits, focusLosses };
  });
}

/** The sort must be stable: with a coarse clock, upload order is the only record of which event came first. */
function sortEventsByTime(batches: readonly Batch[], edits: readonly Edit[]): RetimedEvent[] {
  const events: KeyEvent[] = [];
  let previous: KeyEvent | undefined;
  let isSorted = true;
  for (const batch of batches) {
    for (const rawEvent of batch.events) {
      const event =
        previous && isMissingReleaseTime(previous, rawEvent) ? { ...rawEvent, time: previous.time } : rawEvent;
      if (previous && event.time < previous.time) isSorted = false;
      events.push(event);
      previous = event;
    }
  }
  return isSorted ? events : replaceStaleTimes(events, edits).sort((a, b) => a.time - b.time);
}

/** Some loggers write time 0 for a release that they missed. It is given the time of its press, as a zero hold. */
function isMissingReleaseTime(down: KeyEvent, up: KeyEvent): boolean {
  return up.time === 0 && up.type === "UP" && down.time > 0 && down.type === "DOWN" && isSameKey(down, up);
}
