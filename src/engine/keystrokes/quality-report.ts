import { getReportedKey } from "./key-identity.js";
import { UNIDENTIFIED } from "./layout.js";
import type { Press } from "./pairing.js";
import type { QualityReport } from "./types.js";

export function createEmptyQualityReport(): QualityReport {
  return {
    repeats: 0,
    doubledDowns: 0,
    shiftedReleases: 0,
    lostReleases: 0,
    strayReleases: 0,
    zeroHolds: 0,
    overlaps: 0,
    unidentifiedPresses: 0,
    keylessEvents: 0,
    deadKeys: 0,
    altGraphCharacters: 0,
    shortcuts: 0,
    clockStep: null,
  };
}

/** Adds to `quality` the irregularities that can be detected only after pairing. */
export function countIrregularPresses(presses: readonly Press[], quality: QualityReport): void {
  let previousRelease = -Infinity;
  for (const { code, down, up } of presses) {
    if (code === UNIDENTIFIED) quality.unidentifiedPresses++;
    if (down.time < previousRelease) quality.overlaps++;
    if (up === null) quality.lostReleases++;
    else if (up.time <= down.time) quality.zeroHolds++;
    if (up && up.key !== down.key && getReportedKey(up) && getReportedKey(down)) quality.shiftedReleases++;
    previousRelease = up?.time ?? -Infinity;
  }
}
