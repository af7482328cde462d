import type { VerificationResult } from "../../engine/decision/types.js";
import type { SessionRecord } from "../../store/records.js";

/** The claim that the user with the row ID `userId` typed `session`. */
export interface SessionClaim {
  session: SessionRecord;
  userId: number;
}

/** What a result was computed from, and what automatic enrollment needs to know about the session. */
export interface ResultDependencies {
  /** The claimed user's profile. Null if there is none, and for a pass phrase. */
  profileId: number | null;
  /** The other users' profiles that were available for the comparison. */
  galleryProfileIds: number[];
  /** True if the claimed user has enough enrolled typing for any verdict. */
  isComparable: boolean;
  /** True if the claimed user has less enrolled typing than is recommended. */
  needsEnrollment: boolean;
  /** For a closed session that is undecided: true if it has enough usable typing to be enrolled automatically. */
  isEnrollable: boolean;
}

export interface VerificationOutput {
  result: VerificationResult;
  dependencies: ResultDependencies;
}
