import { computeKeystrokeLogRatios, type Profile } from "../likelihood/index.js";
import type { AssessedProbe } from "../quality/assess-quality.js";
import type { Cohort } from "../scoring/cohort.js";
import { STRONG_MATCH_SCORE } from "../scoring/parameters.js";
import { type ClaimScore, meetsMatchThreshold } from "../scoring/score-claim.js";
import { findOutlierWindows } from "./outlier-window.js";
import { scoreSegments, type Segment } from "./score-segments.js";
import { hasUnevenRhythm } from "./uneven-rhythm.js";
import { splitByLevel } from "./viterbi.js";

/**
 * Two proposals for where the typist changes. Each is empty, or covers the session in order. The decision rules choose
 * whether either is reported.
 */
export interface Segmentation<Item = Segment> {
  /** Split where the fit to the claimed profile changes. */
  byProfile: Item[];
  /** Split around the windows that are unlike the rest of their sitting. */
  byOutlierWindow: Item[];
}

export interface AuthorSegmentation extends Segmentation {
  /** True if typists seem to alternate in turns that are too short to be segments. */
  isUneven: boolean;
}

export function segmentByAuthor(
  probe: AssessedProbe,
  claimed: Profile | null,
  cohort: Cohort,
  sessionScore: ClaimScore,
): AuthorSegmentation {
  if (claimed === null || sessionScore.score === null) return { byProfile: [], byOutlierWindow: [], isUneven: false };
  const logRatios = computeKeystrokeLogRatios(probe.prose.probe, claimed);
  return {
    byProfile: segmentByProfile(probe, claimed, cohort, logRatios),
    // This fits a profile for each sitting, and can only withhold a MATCH, so it is skipped if there is none.
    byOutlierWindow: meetsMatchThreshold(sessionScore) ? segmentByOutlierWindow(probe, claimed, cohort, logRatios) : [],
    isUneven: hasUnevenRhythm(logRatios),
  };
}

/** Keeps only the boundaries between a doubtful segment and one that isn't. */
function segmentByProfile(probe: AssessedProbe, claimed: Profile, cohort: Cohort, logRatios: Float64Array): Segment[] {
  const boundaries = splitByLevel(logRatios)
    .slice(1)
    .map(({ start }) => probe.proseIndices[start]);
  if (boundaries.length === 0) return [];

  const segments = scoreSegments(probe, claimed, cohort, boundaries);
  const kept = boundaries.filter((_, index) => segments[index].isDoubtful !== segments[index + 1].isDoubtful);
  if (kept.length === 0) return [];
  return kept.length === boundaries.length ? segments : scoreSegments(probe, claimed, cohort, kept);
}

/** Here a segment is doubtful if it is an outlier window and not a strong match. */
function segmentByOutlierWindow(
  probe: AssessedProbe,
  claimed: Profile,
  cohort: Cohort,
  logRatios: Float64Array,
): Segment[] {
  const { prose, proseIndices } = probe;
  const windows = findOutlierWindows(prose, logRatios);
  if (windows.length === 0) return [];

  const boundaries = [...new Set(windows.flatMap(({ start, end }) => [start, end]))]
    .filter((index) => index > 0 && index < prose.length)
    .map((index) => proseIndices[index]);
  return scoreSegments(probe, claimed, cohort, boundaries).map((segment) => {
    const isOutlier = windows.some(
      ({ start }) => segment.from <= proseIndices[start] && proseIndices[start] < segment.to,
    );
    return { ...segment, isDoubtful: isOutlier && (segment.score ?? 0) < STRONG_MATCH_SCORE };
  });
}
