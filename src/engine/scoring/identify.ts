import type { Typing } from "../keystrokes/types.js";
import { normalizeScore, type Profile } from "../likelihood/index.js";
import { type AssessedProbe, sliceProbe } from "../quality/assess-quality.js";
import { SHORTLIST_SIZE } from "../quality/parameters.js";
import type { ProseSample } from "../quality/prose-sample.js";
import { assessSubmittedTyping } from "../submitted-typing.js";
import type { Passage } from "../types.js";
import { EMPTY_COHORT } from "./cohort.js";
import { computeLogLikelihoodRatio } from "./likelihood-ratio.js";
import { computeOpenSetPosterior } from "./open-set-posterior.js";
import {
  COHORT_SIZE,
  MIN_ENROLLED_KEYSTROKE_COUNT,
  MIN_POSTERIOR,
  MIN_PROBE_KEYSTROKE_COUNT,
  RECOMMENDED_PROBE_KEYSTROKE_COUNT,
} from "./parameters.js";

export interface RankedProfile {
  /** The index of the candidate in `profiles`. */
  index: number;
  score: number;
}

export interface Identification {
  /** Best first. Empty if nothing could be compared. */
  ranking: RankedProfile[];
  /** Whether the first candidate is the author. PROBABLY_NOT_AUTHOR rules out the other candidates too. */
  best: "PROBABLY_AUTHOR" | "PROBABLY_NOT_AUTHOR" | "UNSURE";
}

/** The index of the author in `profiles`, if it can be determined. */
export type Attribution = number | "NOBODY_ENROLLED" | "UNSURE";

/** Ranks the `limit` most likely authors of `typing`, and decides whether the first is the author. */
export function identify(typing: Typing, profiles: readonly Profile[], limit: number): Identification {
  return identifyProbe(assessSubmittedTyping({ typing }).probe, profiles, limit);
}

/** `identify`, for the probe of a session whose edits or final text are known. */
export function identifyProbe(probe: AssessedProbe, profiles: readonly Profile[], limit: number): Identification {
  const { prose } = probe;
  if (prose.probe.observationCount === 0 || profiles.length === 0) return { ranking: [], best: "UNSURE" };

  const ranked = rankByRawScore(prose, profiles, limit);
  const topCandidates = ranked.slice(0, SHORTLIST_SIZE.min);
  const cohortSize = Math.min(COHORT_SIZE, profiles.length - 1);
  const ranking = ranked.slice(0, limit).map(({ index, score }) => {
    const cohortScores = topCandidates.filter((other) => other.index !== index).map((other) => other.score);
    return { index, score: normalizeScore(prose.probe, score, cohortScores, cohortSize) };
  });
  return { ranking, best: decideOpenSet(probe, topCandidates, profiles) };
}

export function attributePassages(
  session: AssessedProbe,
  passages: readonly Pick<Passage, "from" | "to" | "verdict">[],
  profiles: readonly Profile[],
): Attribution[] {
  return passages.map(({ from, to, verdict }) => {
    const probe = sliceProbe(session, from, to);
    const topCandidates = rankByRawScore(probe.prose, profiles).slice(0, SHORTLIST_SIZE.min);
    const best = decideOpenSet(probe, topCandidates, profiles, verdict === "MISMATCH");
    if (best === "UNSURE") return best;
    return best === "PROBABLY_AUTHOR" ? topCandidates[0].index : "NOBODY_ENROLLED";
  });
}

/** Returns the shortlisted profiles, best first. */
function rankByRawScore(prose: ProseSample, profiles: readonly Profile[], minCount?: number): RankedProfile[] {
  const shortlist = prose.shortlistProfiles(profiles, minCount);
  const scores = prose.computeRawScores(shortlist.map((index) => profiles[index]));
  return shortlist.map((index, offset) => ({ index, score: scores[offset] })).sort((a, b) => b.score - a.score);
}

/** A larger gallery needs a higher ratio, since one of many profiles resembles an unenrolled author by chance. */
function decideOpenSet(
  { prose }: AssessedProbe,
  topCandidates: readonly RankedProfile[],
  profiles: readonly Profile[],
  isClaimRejected = false,
): Identification["best"] {
  if (prose.probe.observationCount === 0 || prose.length < MIN_PROBE_KEYSTROKE_COUNT) return "UNSURE";
  if (topCandidates.length === 0) return "UNSURE";
  const logRatios = topCandidates.map(({ index }) =>
    profiles[index].keystrokeCount < MIN_ENROLLED_KEYSTROKE_COUNT
      ? 0
      : computeLogLikelihoodRatio(prose, profiles[index], EMPTY_COHORT),
  );
  const posterior = computeOpenSetPosterior(logRatios, profiles.length);
  const minAuthorPosterior = isClaimRejected ? MIN_POSTERIOR.otherAuthor : MIN_POSTERIOR.author;
  if (posterior.topCandidate >= minAuthorPosterior) return "PROBABLY_AUTHOR";
  if (posterior.unenrolled < MIN_POSTERIOR.unenrolled) return "UNSURE";

  // Ruling out every candidate casts doubt on the session's user. That needs a long probe, or an existing MISMATCH.
  const isReliable = prose.length >= RECOMMENDED_PROBE_KEYSTROKE_COUNT && logRatios[0] < 0;
  return isReliable || isClaimRejected ? "PROBABLY_NOT_AUTHOR" : "UNSURE";
}
