import { type ClaimScore, meetsMatchThreshold } from "../../scoring/score-claim.js";
import type { Verdict } from "../../types.js";
import { mapSegmentation } from "../segments.js";
import type { Decision, Evidence } from "../types.js";

/** The session and each segment get the verdict that their own score earns. */
export function applyScoreThresholds(decision: Decision, { sessionScore, segmentation }: Evidence): Decision {
  return {
    ...decision,
    verdict: classifyScore(sessionScore),
    segments: mapSegmentation(segmentation, (segments) =>
      segments.map((segment) => ({ ...segment, verdict: classifyScore(segment) })),
    ),
  };
}

export function classifyScore(claimScore: ClaimScore): Verdict {
  const { score, thresholds } = claimScore;
  if (score === null || thresholds === null) return "INSUFFICIENT_DATA";
  if (meetsMatchThreshold(claimScore)) return "MATCH";
  return score <= thresholds.mismatch ? "MISMATCH" : "INCONCLUSIVE";
}
