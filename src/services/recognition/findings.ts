import { type Finding, FINDINGS } from "../../engine/decision/reasons.js";

export { parseFinding } from "../../store/codecs/verification-result.js";

export interface DescribedFinding {
  kind: Finding;
  label: string;
  message: string;
}

export function describeFinding(kind: Finding): DescribedFinding {
  return { kind, ...FINDINGS[kind] };
}
