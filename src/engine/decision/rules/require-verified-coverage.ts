import { computeCoverage } from "../coverage.js";
import { MIN_VERIFIED_FRACTION } from "../parameters.js";
import type { Reason } from "../reasons.js";
import type { Decision, Evidence } from "../types.js";

/** Each of these already says why the text is not verified. */
const EXPLAINING_REASONS: readonly Reason[] = [
  "TEXT_NOT_TYPED",
  "RECORDING_DECLINED",
  "RECORDING_UNAVAILABLE",
  "MOSTLY_UNCHECKABLE",
];

/**
 * A session is a MATCH only if at least `MIN_VERIFIED_FRACTION` of its text is verified. Its passages keep their
 * verdicts. Text that is mostly uncheckable is reported, so that it can be listed, and never clears a MISMATCH.
 */
export function requireVerifiedCoverage(decision: Decision, evidence: Evidence): Decision {
  const coverage = computeCoverage(evidence, decision.passages);
  if (coverage === null) return decision;
  const reasons = [...decision.reasons];
  if (coverage.uncheckable > 0.5) reasons.push("MOSTLY_UNCHECKABLE");
  const isExplained = reasons.some((reason) => EXPLAINING_REASONS.includes(reason));
  const isVerified = coverage.verified >= MIN_VERIFIED_FRACTION && !reasons.includes("TEXT_NOT_TYPED");
  if (decision.verdict !== "MATCH" || isVerified) return { ...decision, reasons, coverage };
  if (!isExplained) reasons.push("TOO_LITTLE_VERIFIED");
  return { ...decision, verdict: "INCONCLUSIVE", reasons, coverage };
}
