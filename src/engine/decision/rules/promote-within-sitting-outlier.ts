import type { IndexRange } from "../../likelihood/index.js";
import { sum } from "../../math/statistics.js";
import type { AssessedProbe } from "../../quality/assess-quality.js";
import { computeSittingSimilarity } from "../../segmentation/outlier-window.js";
import { MIN_MATCHED_KEYSTROKE_COUNT, SITTING_OUTLIER } from "../parameters.js";
import { mapSegmentation } from "../segments.js";
import type { DecidedSegment, Decision, Evidence } from "../types.js";

/**
 * A segment with a negative score is a MISMATCH if the same sitting also holds a MATCH. The mismatch threshold allows
 * for an atypical day or another keyboard, and that MATCH rules out both.
 */
export function promoteWithinSittingOutlier(decision: Decision, { probe, profile }: Evidence): Decision {
  // A profile of one sitting underestimates how much its user varies, even within a day.
  if (profile === null || profile.sittingCount < 2) return decision;
  return { ...decision, segments: mapSegmentation(decision.segments, (segments) => promoteOutliers(segments, probe)) };
}

function promoteOutliers(segments: DecidedSegment[], probe: AssessedProbe): DecidedSegment[] {
  const matches = segments.filter(({ verdict }) => verdict === "MATCH");
  if (matches.length === 0) return segments;
  const matchedSittings = probe.prose.probe.sequence.sittings.filter(
    (sitting) => sum(matches.map((match) => countOverlap(sitting, match))) >= MIN_MATCHED_KEYSTROKE_COUNT,
  );
  return segments.map((segment) => {
    const halfLength = (segment.proseRange.end - segment.proseRange.start) / 2;
    const isInMatchedSitting = matchedSittings.some((sitting) => countOverlap(sitting, segment) > halfLength);
    return isInMatchedSitting && isLikelyImpostor(segment, probe) ? { ...segment, verdict: "MISMATCH" } : segment;
  });
}

/** True if the score is negative, and survives the penalty or the sitting confirms it. */
function isLikelyImpostor(segment: DecidedSegment, probe: AssessedProbe): boolean {
  const { score, selectionPenalty } = segment;
  if (score === null || score >= 0) return false;
  return score + selectionPenalty < 0 || isUnlikeSitting(segment, probe);
}

function isUnlikeSitting({ proseRange: window }: DecidedSegment, { prose }: AssessedProbe): boolean {
  if (window.end - window.start < SITTING_OUTLIER.minLength) return false;
  return (computeSittingSimilarity(prose, window) ?? Infinity) < SITTING_OUTLIER.maxSimilarity;
}

function countOverlap({ start, end }: IndexRange, { proseRange }: DecidedSegment): number {
  return Math.max(0, Math.min(end, proseRange.end) - Math.max(start, proseRange.start));
}
