import { sum } from "../math/statistics.js";
import type { Probe } from "./probe.js";
import type { Profile } from "./profile.js";
import { mapTimings, type PerTiming } from "./types.js";

/**
 * The distance, in units, from the pace of each of the probe's sittings to the nearest enrolled pace, averaged with
 * weights by row count. It is 0 if the probe or the profile lacks the timing. A new keyboard changes holds much more
 * than latencies, whereas another typist often changes both.
 */
export function computeSittingDistance(probe: Probe, profile: Profile): PerTiming<number> {
  return mapTimings((timing) => {
    const enrolledPaces = profile.timings[timing].paces;
    if (enrolledPaces.length === 0) return 0;
    const computeNearestDistance = (pace: number): number =>
      Math.min(...enrolledPaces.map((enrolledPace) => Math.abs(pace - enrolledPace)));
    return sum(probe.paces[timing].map(({ pace, rowFraction }) => rowFraction * computeNearestDistance(pace)));
  });
}
