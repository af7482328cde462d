import type { QualityReport } from "../keystrokes/types.js";
import type { Identification } from "../scoring/identify.js";
import { computeOpenSetPosterior } from "../scoring/open-set-posterior.js";
import type { Verdict } from "../types.js";
import { PhraseVerifier, type PhraseVerification } from "./verifier.js";
import { type PhraseEnrollment, buildPhraseEnrollment } from "./enrollment.js";
import { MIN_AUTHOR_POSTERIOR, MAX_PHRASE_COHORT_SIZE } from "./parameters.js";
import type { PhraseSample } from "./sample.js";

export type { PhraseVerification };

interface Candidate {
  index: number;
  enrollment: PhraseEnrollment;
}

interface ScoredCandidate extends Candidate {
  score: number;
  verdict: Verdict;
}

/**
 * Verifies that the user who typed `enrolledSamples` also typed `sample`. `cohortSamples` holds each other user's
 * samples of a shared phrase, and is empty for a secret phrase. All sample lists are newest first.
 */
export function verifyPhrase(
  sample: PhraseSample,
  enrolledSamples: readonly PhraseSample[],
  cohortSamples: readonly (readonly PhraseSample[])[],
  quality: QualityReport | null,
): PhraseVerification {
  const verifier = new PhraseVerifier(buildPhraseEnrollment(enrolledSamples), cohortSamples.map(buildPhraseEnrollment));
  return verifier.verifySample(sample, quality);
}

/** Ranks up to `maxCandidateCount` users. A user whose verdict would be INSUFFICIENT_DATA is omitted. */
export function identifyPhrase(
  sample: PhraseSample,
  samplesByUser: readonly (readonly PhraseSample[])[],
  maxCandidateCount: number,
  quality: QualityReport | null = null,
): Identification {
  const candidates = samplesByUser.map((samples, index) => ({ index, enrollment: buildPhraseEnrollment(samples) }));
  // Scoring one candidate against a cohort costs as much as scoring the whole cohort without one, so only the top
  // candidates are rescored with a cohort.
  const initialRanking = rankCandidates(sample, quality, candidates, []);
  const cohort = initialRanking.slice(0, MAX_PHRASE_COHORT_SIZE + 1);
  const topCandidates = rankCandidates(
    sample,
    quality,
    initialRanking.slice(0, Math.max(maxCandidateCount, cohort.length)),
    cohort,
  );
  return {
    ranking: topCandidates.slice(0, maxCandidateCount).map(({ index, score }) => ({ index, score })),
    best: assessTopCandidate(topCandidates, samplesByUser.length, initialRanking.length === samplesByUser.length),
  };
}

function rankCandidates(
  sample: PhraseSample,
  quality: QualityReport | null,
  candidates: readonly Candidate[],
  cohort: readonly Candidate[],
): ScoredCandidate[] {
  return candidates
    .flatMap(({ index, enrollment }) => {
      const cohortEnrollments = cohort.filter((member) => member.index !== index).map((member) => member.enrollment);
      const { score, verdict } = new PhraseVerifier(enrollment, cohortEnrollments).verifySample(sample, quality);
      return score === null ? [] : [{ index, enrollment, score, verdict }];
    })
    .sort((a, b) => b.score - a.score);
}

/** PROBABLY_NOT_AUTHOR requires a MISMATCH for every candidate. */
function assessTopCandidate(
  topCandidates: readonly ScoredCandidate[],
  candidateCount: number,
  isEveryCandidateScored: boolean,
): Identification["best"] {
  if (topCandidates.length === 0) return "UNSURE";
  const scores = topCandidates.map(({ score }) => score);
  const posterior = computeOpenSetPosterior(scores, candidateCount);
  if (topCandidates[0].verdict === "MATCH" && posterior.topCandidate >= MIN_AUTHOR_POSTERIOR) return "PROBABLY_AUTHOR";
  return isEveryCandidateScored && topCandidates.every(({ verdict }) => verdict === "MISMATCH")
    ? "PROBABLY_NOT_AUTHOR"
    : "UNSURE";
}
