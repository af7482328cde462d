import { createHash } from "node:crypto";
import type { KeyEvent, Keystroke } from "../keystrokes/types.js";
import { findSittings } from "../likelihood/index.js";

/**
 * The quadgraphs of Marsters (2009). They do not overlap, because overlapping ones could be reassembled into the text.
 */
const FRAGMENT_KEYSTROKE_COUNT = 4;
/** A shorter session produces no fragments, because a few fragments can be reordered by hand. */
const MIN_KEYSTROKE_COUNT = 100;
/** The likelihood method ignores intervals this long, so no timing spans two fragments. */
const GAP_MS = 2_000;

/**
 * Times are relative to the first press, rounded to whole ms, with pauses capped at `GAP_MS`, so that they do not
 * reveal the fragment's offset in the session.
 */
function toFragmentEvents(fragment: readonly Keystroke[]): KeyEvent[] {
  let time = 0;
  return fragment.flatMap(({ code, press, release, follows }, index): KeyEvent[] => {
    if (index > 0) time += follows ? Math.min(GAP_MS, Math.round(press - fragment[index - 1].press)) : GAP_MS;
    const holdMs = release === null || release - press > GAP_MS ? 0 : Math.round(release - press);
    return [
      { type: "DOWN", code, time },
      { type: "UP", code, time: time + holdMs },
    ];
  });
}

function toShuffledFragments(sitting: readonly Keystroke[]): KeyEvent[] {
  const fragments = Array.from({ length: Math.floor(sitting.length / FRAGMENT_KEYSTROKE_COUNT) }, (_, index) => {
    const events = toFragmentEvents(
      sitting.slice(index * FRAGMENT_KEYSTROKE_COUNT, (index + 1) * FRAGMENT_KEYSTROKE_COUNT),
    );
    return { events, digest: createHash("sha256").update(JSON.stringify(events)).digest() };
  });
  // Sort by content hash: unlike a seeded shuffle, this cannot be inverted.
  fragments.sort((first, second) => first.digest.compare(second.digest));
  let start = 0;
  return fragments.flatMap(({ events }) => {
    const shiftedEvents = events.map((event) => ({ ...event, time: start + event.time }));
    start = Math.max(...shiftedEvents.map(({ time }) => time)) + GAP_MS;
    return shiftedEvents;
  });
}

/**
 * The data retained when a session's text is deleted: for each sitting, unordered fragments of
 * `FRAGMENT_KEYSTROKE_COUNT` keystrokes. They are key events, so profiles are fitted on them by the usual code.
 */
export function toFragments(keystrokes: readonly Keystroke[]): KeyEvent[][] {
  if (keystrokes.length < MIN_KEYSTROKE_COUNT) return [];
  return findSittings(keystrokes).map(({ start, end }) => toShuffledFragments(keystrokes.slice(start, end)));
}
