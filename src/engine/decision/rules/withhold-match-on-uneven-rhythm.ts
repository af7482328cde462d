import { withholdVerdict } from "../segments.js";
import type { Decision, Evidence } from "../types.js";

/** A session whose typists seem to take short turns is not a MATCH, however well it scores on average. */
export function withholdMatchOnUnevenRhythm(decision: Decision, { segmentation }: Evidence): Decision {
  if (decision.verdict !== "MATCH" || !segmentation.isUneven) return decision;
  const passages = decision.passages.map((passage) => withholdVerdict(passage, "MATCH"));
  return { ...decision, verdict: "INCONCLUSIVE", passages, reasons: [...decision.reasons, "UNEVEN_RHYTHM"] };
}
