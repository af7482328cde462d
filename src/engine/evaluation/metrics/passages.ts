import { mean } from "d3-array";
import { sum } from "../../math/statistics.js";
import type { IndexRange } from "../../likelihood/index.js";
import type { Passage, Verification } from "../../types.js";
import type { Document } from "../documents.js";
import { type Estimate, type Resampler, estimateProportion, type Trial } from "./resampling.js";

export interface DocumentTrial extends Trial, Document {
  result: Pick<Verification, "verdict" | "passages">;
}

export interface PassageMetrics {
  documents: number;
  meanKeystrokes: number;
  /** The fraction of documents in which the whole or any passage is a MISMATCH. */
  marked: Estimate;
  /** The fraction in which the impostor's passage is found. Null for genuine documents. */
  found: Estimate | null;
  /** The fraction whose overall verdict is MATCH. */
  matched: Estimate;
}

/** `trials` must all be of one document kind. Null if it is empty. */
export function computePassageMetrics(trials: readonly DocumentTrial[], resample: Resampler): PassageMetrics | null {
  if (trials.length === 0) return null;
  return {
    documents: trials.length,
    meanKeystrokes: mean(trials, ({ typing }) => typing.keystrokes.length) ?? 0,
    marked: estimateProportion(trials, ({ result }) => hasAnyMismatch(result), resample),
    found: trials[0].impostorRange ? estimateProportion(trials, isImpostorPassageFound, resample) : null,
    matched: estimateProportion(trials, ({ result }) => result.verdict === "MATCH", resample),
  };
}

/** True if the whole document or any passage is a MISMATCH. */
export function hasAnyMismatch(result: DocumentTrial["result"]): boolean {
  return [result, ...result.passages].some(isMismatch);
}

function isMismatch({ verdict }: Pick<Passage, "verdict">): boolean {
  return verdict === "MISMATCH";
}

/**
 * True if the overlap is more than half of both the impostor's range and the MISMATCH passages. A MISMATCH for the
 * whole document therefore does not count.
 */
function isImpostorPassageFound({ result, impostorRange }: DocumentTrial): boolean {
  if (!impostorRange) return false;
  const mismatchPassages = result.passages.filter(isMismatch);
  const overlapCount = sum(mismatchPassages.map((passage) => countOverlap(passage, impostorRange)));
  const mismatchCount = sum(mismatchPassages.map(({ from, to }) => to - from));
  return 2 * overlapCount > Math.max(impostorRange.end - impostorRange.start, mismatchCount);
}

function countOverlap({ from, to }: Passage, { start, end }: IndexRange): number {
  return Math.max(0, Math.min(to, end) - Math.max(from, start));
}
