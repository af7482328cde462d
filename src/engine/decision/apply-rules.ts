import { RESULT_VERSION, REVIEW_PRIORITY } from "./parameters.js";
import { selectFinding } from "./reasons.js";
import { applyScoreThresholds } from "./rules/apply-score-thresholds.js";
import { applySelectionPenalty } from "./rules/apply-selection-penalty.js";
import { assignReviewPriority } from "./rules/assign-review-priority.js";
import { combinePassageVerdicts } from "./rules/combine-passage-verdicts.js";
import { promoteWithinSittingOutlier } from "./rules/promote-within-sitting-outlier.js";
import { reportRhythmReasons } from "./rules/report-rhythm-reasons.js";
import { reportUnsupervisedEnrollment } from "./rules/report-unsupervised-enrollment.js";
import { reportTextOrigins } from "./rules/report-text-origins.js";
import { requireVerifiedCoverage } from "./rules/require-verified-coverage.js";
import { selectPassages } from "./rules/select-passages.js";
import { withholdMatchOnAttack } from "./rules/withhold-match-on-attack.js";
import { withholdMatchOnOutlierWindow } from "./rules/withhold-match-on-outlier-window.js";
import { withholdMatchOnUnevenRhythm } from "./rules/withhold-match-on-uneven-rhythm.js";
import { listSetAsideRanges } from "./set-aside.js";
import type { Decision, DecisionRule, Evidence, IntegritySignals, VerificationResult } from "./types.js";

/** Every rule that sets or changes a verdict on free text, in the order in which they apply. */
const DECISION_RULES: readonly DecisionRule[] = [
  applyScoreThresholds,
  applySelectionPenalty,
  promoteWithinSittingOutlier,
  selectPassages,
  withholdMatchOnOutlierWindow,
  combinePassageVerdicts,
  withholdMatchOnUnevenRhythm,
  reportRhythmReasons,
  withholdMatchOnAttack,
  reportUnsupervisedEnrollment,
  reportTextOrigins,
  requireVerifiedCoverage,
  assignReviewPriority,
];

/** The rules that need neither the rhythm nor a text, and so apply to pass phrases too. */
const INTEGRITY_RULES: readonly DecisionRule<IntegritySignals>[] = [
  withholdMatchOnAttack,
  reportUnsupervisedEnrollment,
  assignReviewPriority,
];

const UNDECIDED: Decision = {
  verdict: "INSUFFICIENT_DATA",
  score: null,
  errorRates: null,
  reasons: [],
  passages: [],
  coverage: null,
  reviewPriority: REVIEW_PRIORITY.INSUFFICIENT_DATA,
  segments: { byProfile: [], byOutlierWindow: [] },
};

export function applyDecisionRules(evidence: Evidence): VerificationResult {
  const { sessionScore, composition, isTextKnown, probe } = evidence;
  const { score, errorRates } = sessionScore;
  const result = applyRules(DECISION_RULES, { ...UNDECIDED, score, errorRates }, evidence);
  return {
    ...result,
    // With keys alone a paste is invisible, so the fractions would overstate what is verified.
    coverage: isTextKnown ? result.coverage : null,
    accountedFor: composition.accountedFor,
    setAside: listSetAsideRanges(probe.defects),
  };
}

/** Completes a verification whose rhythm another method has decided. */
export function applyIntegrityRules(
  verification: Pick<Decision, "verdict" | "score" | "errorRates" | "reasons" | "passages">,
  signals: IntegritySignals,
): VerificationResult {
  return {
    ...applyRules(INTEGRITY_RULES, { ...UNDECIDED, ...verification }, signals),
    accountedFor: null,
    setAside: [],
  };
}

function applyRules<Input>(
  rules: readonly DecisionRule<Input>[],
  initial: Decision,
  input: Input,
): Omit<VerificationResult, "accountedFor" | "setAside"> {
  const decision = rules.reduce((current, rule) => rule(current, input), initial);
  const { verdict, score, errorRates, reasons, passages, coverage, reviewPriority } = decision;
  const finding = selectFinding(decision);
  return {
    verdict,
    score,
    errorRates,
    reasons,
    passages,
    finding,
    coverage,
    reviewPriority,
    engineVersion: RESULT_VERSION,
  };
}
