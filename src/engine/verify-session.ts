import { isReplay } from "./attack-detection/replay.js";
import { isScriptedSubmission } from "./attack-detection/scripted.js";
import { applyDecisionRules } from "./decision/apply-rules.js";
import type { VerificationResult } from "./decision/types.js";
import type { Keystroke } from "./keystrokes/types.js";
import type { Profile } from "./likelihood/index.js";
import { selectCohort } from "./scoring/cohort.js";
import { scoreClaim } from "./scoring/score-claim.js";
import { segmentByAuthor } from "./segmentation/segment-by-author.js";
import {
  assessSubmittedTyping,
  hasUnconfirmedDeletion,
  includeDeletedTyping,
  type SessionInput,
  type SubmittedTyping,
} from "./submitted-typing.js";

export type { SessionInput };

/** The claim that one user typed the session. */
export interface Claim {
  /** That user's profile, or null if they are not enrolled. */
  profile: Profile | null;
  /** Other users' profiles, in an order that doesn't depend on the session. It may be empty. */
  gallery: readonly Profile[];
  /** The user's earlier sessions, which this one might replay. */
  earlierSessions?: readonly (readonly Keystroke[])[];
  isEnrollmentUnsupervised?: boolean;
}

/** The outputs of the steps that don't depend on the claim. Pass the same object to verify many claims on a session. */
export interface SessionCache {
  submitted?: SubmittedTyping;
  isScripted?: boolean;
  /** The same for the session with its deleted typing. */
  withDeletedTyping?: SessionCache;
}

export interface VerificationOptions {
  cache?: SessionCache;
  /** Skips the detection of scripted timings. */
  allowScripted?: boolean;
}

/**
 * Decides whether the claimed user typed the session's text. If much typing seems deleted and no text confirms that, the
 * session is also verified with that typing, and the result with the higher review priority is returned.
 */
export function verifySession(
  session: SessionInput,
  claim: Claim,
  { cache = {}, allowScripted = false }: VerificationOptions = {},
): VerificationResult {
  const result = runPipeline(session, claim, { cache, allowScripted });
  if (!cache.submitted || !hasUnconfirmedDeletion(cache.submitted)) return result;
  cache.withDeletedTyping ??= { submitted: includeDeletedTyping(cache.submitted) };
  const alternative = runPipeline(session, claim, { cache: cache.withDeletedTyping, allowScripted });
  return alternative.reviewPriority > result.reviewPriority ? alternative : result;
}

/** This is the whole method: each line is one step. */
function runPipeline(
  session: SessionInput,
  { profile, gallery, earlierSessions = [], isEnrollmentUnsupervised }: Claim,
  { cache, allowScripted }: Required<VerificationOptions>,
): VerificationResult {
  const submitted = (cache.submitted ??= assessSubmittedTyping(session));
  const cohort = selectCohort(submitted.probe.prose, profile, gallery);
  const sessionScore = scoreClaim(submitted.probe, profile, cohort);
  const segmentation = segmentByAuthor(submitted.probe, profile, cohort, sessionScore);
  const isScripted = !allowScripted && (cache.isScripted ??= isScriptedSubmission(submitted));
  const isReplayed = isReplay(submitted.typing.keystrokes, earlierSessions, submitted.includedMask);
  const signals = { isScripted, isReplayed, isEnrollmentUnsupervised };
  return applyDecisionRules({ ...submitted, profile, sessionScore, segmentation, ...signals });
}
