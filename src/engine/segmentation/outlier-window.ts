// A profile must tolerate other days and keyboards, and a close impostor can fall within that tolerance. The typing
// just before and after a window shares its day and keyboard, so it separates typists that the profile can't.
import { fitProfile, type IndexRange } from "../likelihood/index.js";
import { ProseSample } from "../quality/prose-sample.js";
import { MAX_OUTLIER_SIMILARITY, OUTLIER_WINDOW, SITTING_CONTEXT } from "./parameters.js";

/** Tests the window with the lowest log ratios in each sitting, and returns those that are unlike their sitting. */
export function findOutlierWindows(prose: ProseSample, logRatios: Float64Array): IndexRange[] {
  return prose.probe.sequence.sittings
    .filter(({ start, end }) => end - start > OUTLIER_WINDOW.length)
    .flatMap((sitting) => {
      const window = findLowestWindow(logRatios, sitting);
      const similarity = computeSittingSimilarity(prose, window);
      return similarity !== null && similarity < MAX_OUTLIER_SIMILARITY ? [snapToBoundaries(window, sitting)] : [];
    });
}

/** Returns a window's raw score on a profile of the prose around it, or null if its sitting has too little of that. */
export function computeSittingSimilarity({ keystrokes, probe }: ProseSample, window: IndexRange): number | null {
  const { start, end } = window;
  const sitting = probe.sequence.sittings.find((range) => range.start <= start && end <= range.end);
  if (!sitting) return null;
  const before = keystrokes.slice(Math.max(sitting.start, start - SITTING_CONTEXT.maxLengthPerSide), start);
  const after = keystrokes.slice(end, Math.min(sitting.end, end + SITTING_CONTEXT.maxLengthPerSide));
  if (before.length + after.length < SITTING_CONTEXT.minLength) return null;
  const context = before.concat(after.map((key, index) => (index === 0 ? { ...key, follows: false } : key)));
  return new ProseSample(keystrokes.slice(start, end)).computeRawScores([fitProfile([context])])[0];
}

function findLowestWindow(logRatios: Float64Array, sitting: IndexRange): IndexRange {
  const { length } = OUTLIER_WINDOW;
  // Each window's sum is relative to that of the first window.
  let lowest = { start: sitting.start, relativeSum: 0 };
  let relativeSum = 0;
  for (let start = sitting.start + 1; start + length <= sitting.end; start++) {
    relativeSum += logRatios[start + length - 1] - logRatios[start - 1];
    if (relativeSum < lowest.relativeSum) lowest = { start, relativeSum };
  }
  return { start: lowest.start, end: lowest.start + length };
}

function snapToBoundaries({ start, end }: IndexRange, sitting: IndexRange): IndexRange {
  const { minRemainder } = OUTLIER_WINDOW;
  return {
    start: start - sitting.start < minRemainder ? sitting.start : start,
    end: sitting.end - end < minRemainder ? sitting.end : end,
  };
}
