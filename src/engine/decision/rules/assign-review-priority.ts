import { REVIEW_PRIORITY } from "../parameters.js";
import type { Reason } from "../reasons.js";
import type { Decision } from "../types.js";

const FLAGGING_REASONS: readonly Reason[] = ["TEXT_NOT_TYPED", "SCRIPTED", "REPLAYED"];

/** A MISMATCH is reviewed first, then a mismatched passage, then a session with any of `FLAGGING_REASONS`. */
export function assignReviewPriority(decision: Decision): Decision {
  return { ...decision, reviewPriority: computeReviewPriority(decision) };
}

function computeReviewPriority({ verdict, passages, reasons }: Decision): number {
  if (verdict === "MISMATCH") return REVIEW_PRIORITY.MISMATCH;
  if (passages.some((passage) => passage.verdict === "MISMATCH")) return REVIEW_PRIORITY.MISMATCHED_PASSAGE;
  if (reasons.some((reason) => FLAGGING_REASONS.includes(reason))) return REVIEW_PRIORITY.NEEDS_A_LOOK;
  return REVIEW_PRIORITY[verdict];
}
