import { MAX_ACTIVE_PAUSE_MS, MIN_PAUSE_MS } from "./parameters.js";
import type { StreamTimeline } from "./stream-timeline.js";
import type { Activity } from "./types.js";

/** Each stream has its own clock, so the time between two streams is unknown and is not counted. */
export function measureActivity(timelines: readonly StreamTimeline[]): Activity {
  const activity = { activeMs: 0, pauses: 0, longestPauseMs: 0, focusLosses: 0 };
  for (const { eventTimes, focusLossCount } of timelines) {
    activity.focusLosses += focusLossCount;
    for (let index = 1; index < eventTimes.length; index++) {
      const intervalMs = eventTimes[index] - eventTimes[index - 1];
      if (intervalMs <= MAX_ACTIVE_PAUSE_MS) activity.activeMs += intervalMs;
      if (intervalMs < MIN_PAUSE_MS) continue;
      activity.pauses++;
      activity.longestPauseMs = Math.max(activity.longestPauseMs, intervalMs);
    }
  }
  return activity;
}
