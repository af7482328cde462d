import type { VerificationResult } from "../decision/types.js";
import type { Typing } from "../keystrokes/types.js";
import type { ScoredVerdict } from "../types.js";
import type { SessionInput } from "../verify-session.js";

/** The interface between a protocol and a recognition method. A higher score means a more likely typist. */
export interface Method<Model> {
  /** Fits one user's model to their enrolled sessions, oldest first. */
  fitModel(sessions: readonly Typing[]): Model;
  /** Returns one score per model, for ranking. */
  scoreCandidates(probe: Typing, models: readonly Model[]): number[];
  /** Returns one score per claim, which is an index into `models`. Scores are comparable across probes. */
  scoreClaims(probe: Typing, models: readonly Model[], claims: readonly number[]): number[];
}

/** A method that also returns verdicts. */
export interface VerdictMethod<Model> extends Method<Model> {
  /** Returns one result per claim. */
  verifyClaims(probe: Typing, models: readonly Model[], claims: readonly number[]): VerificationResult[];
  /** Verifies a session from its raw streams and final text. `claim` is an index into `models`. */
  verifyRecording(session: SessionInput, models: readonly Model[], claim: number): VerificationResult;
}

export type ProgressCallback = (completedCount: number, totalCount: number) => void;

/** A null score means no evidence, which is a log likelihood ratio of 0. */
export function getScoreOrZero({ score }: ScoredVerdict): number {
  return score ?? 0;
}

/** Yields each item, and calls `progress` after the consumer has processed it. */
export function* iterateWithProgress<Item>(items: readonly Item[], progress?: ProgressCallback): Generator<Item> {
  for (const [index, item] of items.entries()) {
    yield item;
    progress?.(index + 1, items.length);
  }
}
