import { MIN_PENALIZED_SEGMENT_SCORE } from "../parameters.js";
import { mapSegmentation } from "../segments.js";
import type { DecidedSegment, Decision } from "../types.js";

/**
 * A segment is a MATCH or a MISMATCH only if its score is still decisive after its selection penalty. Segments are
 * selected for being extreme, so their scores overstate the evidence.
 */
export function applySelectionPenalty(decision: Decision): Decision {
  return { ...decision, segments: mapSegmentation(decision.segments, (segments) => segments.map(penalizeSegment)) };
}

function penalizeSegment(segment: DecidedSegment): DecidedSegment {
  const { verdict, score, selectionPenalty } = segment;
  if (score === null || verdict === "INSUFFICIENT_DATA") return segment;
  const isDecisive = Math.abs(score) - selectionPenalty >= MIN_PENALIZED_SEGMENT_SCORE;
  return isDecisive ? segment : { ...segment, verdict: "INCONCLUSIVE" };
}
