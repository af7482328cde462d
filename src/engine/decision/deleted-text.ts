import type { VerificationResult } from "./types.js";

/**
 * Returns the result for a session whose typing was deleted after `stored` was computed. `stored` is final for the
 * session's own user, and a claim of any other user can't be scored.
 */
export function getResultAfterTextDeletion(stored: VerificationResult, isSessionUser: boolean): VerificationResult {
  if (isSessionUser) return { ...stored, reasons: [...stored.reasons, "TEXT_DELETED"] };
  const unscored = { verdict: "INSUFFICIENT_DATA", score: null, errorRates: null } as const;
  const passages = [{ from: 0, to: stored.passages.at(-1)?.to ?? 0, ...unscored }];
  return { ...stored, ...unscored, passages, reasons: ["TEXT_DELETED"], finding: "INSUFFICIENT_DATA", coverage: null };
}
