import type { Verdict } from "../../types.js";
import { toPassage } from "../segments.js";
import type { DecidedSegment, Decision, Evidence } from "../types.js";

/** The segments are reported as passages if one contradicts the session's verdict. Otherwise there is one passage. */
export function selectPassages(decision: Decision, { probe }: Evidence): Decision {
  const segments = decision.segments.byProfile;
  const isSplit = segments.some((segment) => contradictsSession(segment, decision.verdict));
  const wholeSession = { ...decision, from: 0, to: probe.typing.keystrokes.length };
  return { ...decision, passages: isSplit ? segments.map(toPassage) : [toPassage(wholeSession)] };
}

function contradictsSession({ verdict, isDoubtful }: DecidedSegment, sessionVerdict: Verdict): boolean {
  if (sessionVerdict === "MATCH") return isDoubtful;
  return verdict !== sessionVerdict && (verdict === "MATCH" || verdict === "MISMATCH");
}
