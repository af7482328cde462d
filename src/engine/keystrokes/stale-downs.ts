import type { Edit, KeyEvent } from "./types.js";

export interface RetimedEvent extends KeyEvent {
  /** Present on a keydown whose `time` is an estimate. */
  isRetimed?: true;
}

/** The edits of a few earlier keys may still be pending when a key goes down. */
const MAX_SEARCHED_EDIT_COUNT = 4;

/**
 * Chromium under fcitx5 gives many keydowns the time of an earlier press of the same key, which was already released.
 * Each gets the time of its edit instead, so that sorting keeps it in place. `events` is in upload order.
 */
export function replaceStaleTimes(events: readonly KeyEvent[], edits: readonly Edit[]): RetimedEvent[] {
  const staleIndices = findStaleIndices(events);
  let latestTime = -Infinity;
  let editIndex = 0;
  return events.map((event, index): RetimedEvent => {
    latestTime = Math.max(latestTime, event.time);
    if (!staleIndices.has(index)) return event;
    while (edits[editIndex]?.time <= latestTime) editIndex++;
    const candidates = edits.slice(editIndex, editIndex + MAX_SEARCHED_EDIT_COUNT);
    latestTime = candidates.find(({ text }) => text === event.key)?.time ?? latestTime;
    return { ...event, time: latestTime, isRetimed: true };
  });
}

/** A client may also upload events out of order. Only this fault makes two keydowns of a key share one exact time. */
function findStaleIndices(events: readonly KeyEvent[]): Set<number> {
  const indices = new Set<number>();
  const codesByDownTime = new Map<number, string>();
  const upTimesByCode = new Map<string, number>();
  let hasSharedTime = false;
  events.forEach(({ type, time, code, repeat }, index) => {
    if (!code || (repeat !== false && type === "DOWN")) return;
    if (type === "UP") return void upTimesByCode.set(code, time);
    if (time < (upTimesByCode.get(code) ?? -Infinity)) {
      indices.add(index);
      hasSharedTime ||= codesByDownTime.get(time) === code;
    }
    codesByDownTime.set(time, code);
  });
  return hasSharedTime ? indices : new Set();
}
