import { bisectLeft } from "d3-array";
import { sum } from "../../math/statistics.js";
import type { Passage } from "../../types.js";
import type { Decision, Evidence } from "../types.js";

/**
 * A session of several passages is never a MATCH. It stays a MISMATCH only if most of its scored keystrokes are in
 * passages that are a MISMATCH too.
 */
export function combinePassageVerdicts(decision: Decision, { probe }: Evidence): Decision {
  const { verdict, passages } = decision;
  if (passages.length === 1) return decision;
  const mismatches = passages.filter((passage) => passage.verdict === "MISMATCH");
  const isMostlyMismatched = countScoredKeystrokes(mismatches, probe.proseIndices) > probe.prose.length / 2;
  return { ...decision, verdict: verdict === "MISMATCH" && isMostlyMismatched ? "MISMATCH" : "INCONCLUSIVE" };
}

function countScoredKeystrokes(passages: readonly Passage[], proseIndices: readonly number[]): number {
  return sum(passages.map(({ from, to }) => bisectLeft(proseIndices, to) - bisectLeft(proseIndices, from)));
}
