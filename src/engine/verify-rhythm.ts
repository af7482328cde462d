import type { Reason } from "./decision/reasons.js";
import type { Typing } from "./keystrokes/types.js";
import type { Profile } from "./likelihood/index.js";
import { REASONS } from "./reasons.js";
import type { ReasonCode, Verification } from "./types.js";
import { verifySession } from "./verify-session.js";

/**
 * `verifySession` on the rhythm of all keystrokes, deleted ones too: it doesn't
 * check for pasted text, scripted timings or a replay. `gallery` holds
 * other users' profiles, and may be empty.
 */
export function verify(typing: Typing, profile: Profile | null, gallery: readonly Profile[]): Verification {
  const result = verifySession({ typing, includesDeletedTyping: true }, { profile, gallery }, { allowScripted: true });
  const { verdict, score, errorRates, reasons, passages } = result;
  return { verdict, score, errorRates, reasons: reasons.filter(isRhythmReason), passages };
}

function isRhythmReason(reason: Reason): reason is ReasonCode {
  return reason in REASONS;
}
