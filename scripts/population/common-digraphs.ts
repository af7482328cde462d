import { listLetterDigraphs } from "../../src/engine/likelihood/letter-digraphs.js";
import type { Sequence } from "../../src/engine/likelihood/sequence.js";
import { sum } from "../../src/engine/math/statistics.js";

const MIN_COVERAGE = 0.95;

/** The smallest set of letter digraphs that covers `MIN_COVERAGE` of all occurrences, most frequent first. */
export function findCommonDigraphs(essays: readonly Sequence[]): number[] {
  const counts = new Map<number, number>();
  for (const essay of essays) {
    for (const digraph of listLetterDigraphs(essay)) counts.set(digraph, (counts.get(digraph) ?? 0) + 1);
  }
  const commonDigraphs: number[] = [];
  let remainingCount = MIN_COVERAGE * sum([...counts.values()]);
  for (const [digraph, count] of [...counts].sort(([, a], [, b]) => b - a)) {
    if (remainingCount <= 0) break;
    commonDigraphs.push(digraph);
    remainingCount -= count;
  }
  return commonDigraphs;
}
