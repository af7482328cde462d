import { toPassage, withholdVerdict } from "../segments.js";
import type { Decision } from "../types.js";

/**
 * A MATCH with a doubtful outlier window is split around that window, which `combinePassageVerdicts` then makes
 * INCONCLUSIVE. No such passage is a MISMATCH, since genuine users also change their rhythm within a sitting.
 */
export function withholdMatchOnOutlierWindow(decision: Decision): Decision {
  const segments = decision.segments.byOutlierWindow;
  const isUnsplitMatch = decision.verdict === "MATCH" && decision.passages.length === 1;
  if (!isUnsplitMatch || !segments.some(({ isDoubtful }) => isDoubtful)) return decision;
  const passages = segments.map((segment) =>
    toPassage(segment.isDoubtful ? { ...segment, verdict: "INCONCLUSIVE" } : withholdVerdict(segment, "MISMATCH")),
  );
  return { ...decision, passages };
}
