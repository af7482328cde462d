import { MIN_ACCOUNTED_FOR } from "../../composition/parameters.js";
import type { CompositionSummary } from "../../composition/types.js";
import { sum } from "../../math/statistics.js";
import { MIN_FLAGGED_CHARACTER_COUNT, MIN_REPORTED_FRACTION } from "../parameters.js";
import type { Decision, Evidence } from "../types.js";

/**
 * The result says how much of the text was not typed. Text from a period without consent, or in which recording was
 * impossible, has its own reason and flags nothing: exercising a right must not put a student in the queue. Such a
 * period excuses only its own text.
 */
export function reportTextOrigins(decision: Decision, { composition, isTextKnown }: Evidence): Decision {
  if (!isTextKnown) return decision;
  if (composition.accountedFor === null) return { ...decision, reasons: ["EMPTY_TEXT"] };
  const { PASTED, DROPPED, DECLINED, UNAVAILABLE } = composition.shares;
  const reasons = [...decision.reasons];
  if (isMostlyUntyped(composition, composition.accountedFor)) reasons.push("TEXT_NOT_TYPED");
  else if (PASTED + DROPPED > MIN_REPORTED_FRACTION) reasons.push("LARGE_PASTE");
  if (DECLINED > MIN_REPORTED_FRACTION) reasons.push("RECORDING_DECLINED");
  if (UNAVAILABLE > MIN_REPORTED_FRACTION) reasons.push("RECORDING_UNAVAILABLE");
  return { ...decision, reasons };
}

/** Applies `MIN_ACCOUNTED_FOR` to the text outside excused gaps, so that adding excused text hides no paste. */
function isMostlyUntyped({ shares, originCounts }: CompositionSummary, accountedFor: number): boolean {
  const unexcusedFraction = 1 - shares.DECLINED - shares.UNAVAILABLE;
  if (accountedFor >= MIN_ACCOUNTED_FOR * unexcusedFraction) return false;
  const untypedFraction = unexcusedFraction - accountedFor;
  const characterCount = sum(Object.values(originCounts)) - originCounts.TEMPLATE;
  return untypedFraction > 1 - MIN_ACCOUNTED_FOR || untypedFraction * characterCount >= MIN_FLAGGED_CHARACTER_COUNT;
}
