import type { Decision, IntegritySignals } from "../types.js";

/** The result says if the profile includes typing that was enrolled without supervision. The verdict doesn't change. */
export function reportUnsupervisedEnrollment(decision: Decision, signals: IntegritySignals): Decision {
  if (!signals.isEnrollmentUnsupervised) return decision;
  return { ...decision, reasons: [...decision.reasons, "UNSUPERVISED_ENROLLMENT"] };
}
