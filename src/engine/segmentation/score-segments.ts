import { bisectLeft } from "d3-array";
import type { IndexRange, Profile } from "../likelihood/index.js";
import { type AssessedProbe, sliceProbe } from "../quality/assess-quality.js";
import type { Cohort } from "../scoring/cohort.js";
import { type ClaimScore, scoreClaim } from "../scoring/score-claim.js";

import { MIN_TRUSTED_SEGMENT_SCORE, SELECTION_PENALTY_SCALE } from "./parameters.js";

/** The keystrokes with indices from `from` (inclusive) to `to` (exclusive), scored on their own. */
export interface Segment extends ClaimScore {
  from: number;
  to: number;
  /** Its scored keystrokes, as indices into the session's prose. */
  proseRange: IndexRange;
  /** How far the score's magnitude may be overstated because the segment was selected for being extreme. */
  selectionPenalty: number;
  /** True if the segment is too unlike the claimed user to be covered by a MATCH of the session. */
  isDoubtful: boolean;
}

/** Scores the segments between `boundaries`, which are ascending indices into the session's keystrokes. */
export function scoreSegments(
  session: AssessedProbe,
  claimed: Profile,
  cohort: Cohort,
  boundaries: readonly number[],
): Segment[] {
  const ends = [...boundaries, session.typing.keystrokes.length];
  return [0, ...boundaries].map((from, index) => {
    const to = ends[index];
    const probe = sliceProbe(session, from, to);
    const claimScore = scoreClaim(probe, claimed, cohort);
    const selectionPenalty = computeSelectionPenalty(probe.prose.length, session.prose.length);
    return {
      ...claimScore,
      from,
      to,
      proseRange: { start: bisectLeft(session.proseIndices, from), end: bisectLeft(session.proseIndices, to) },
      selectionPenalty,
      // A segment without a score is no evidence either way, so it is doubtful only if it is long.
      isDoubtful: (claimScore.score ?? 0) + selectionPenalty < MIN_TRUSTED_SEGMENT_SCORE,
    };
  });
}

/** The second term is a Bonferroni correction for the number of segments of this length that the session holds. */
function computeSelectionPenalty(segmentLength: number, sessionLength: number): number {
  return SELECTION_PENALTY_SCALE / segmentLength + Math.log10(sessionLength / segmentLength);
}
