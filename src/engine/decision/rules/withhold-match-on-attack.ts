import { withholdVerdict } from "../segments.js";
import type { Decision, IntegritySignals } from "../types.js";

/** If the timings are scripted or replayed, neither the session nor any passage is a MATCH. */
export function withholdMatchOnAttack(decision: Decision, { isScripted, isReplayed }: IntegritySignals): Decision {
  if (!isScripted && !isReplayed) return decision;
  const reasons = [...decision.reasons];
  if (isScripted) reasons.push("SCRIPTED");
  if (isReplayed) reasons.push("REPLAYED");
  const passages = decision.passages.map((passage) => withholdVerdict(passage, "MATCH"));
  return { ...withholdVerdict(decision, "MATCH"), reasons, passages };
}
