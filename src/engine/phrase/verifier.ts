import type { QualityReport } from "../keystrokes/types.js";
import { clampScore } from "../scoring/score-cap.js";
import type { Verdict, Verification } from "../types.js";
import { calibratePhraseScore, estimatePhraseErrorRates } from "./calibration.js";
import { type ClaimModel, buildClaimModel, computePhraseEvidence } from "./claim-model.js";
import { findPhraseAcquisitionFailure } from "./acquisition-failures.js";
import type { PhraseEnrollment } from "./enrollment.js";
import {
  RECOMMENDED_SAMPLE_COUNT,
  MIN_TIMING_COUNT,
  MATCH_THRESHOLD,
  MISMATCH_THRESHOLD,
  MAX_PHRASE_COHORT_SIZE,
  SHIFT_SCALES,
} from "./parameters.js";
import type { PhraseReason } from "./reasons.js";
import type { PhraseSample } from "./sample.js";
import { toTimings } from "./timings.js";

export interface PhraseVerification extends Omit<Verification, "passages" | "reasons"> {
  reasons: PhraseReason[];
}

/** Verifies samples against one user's enrollment. The constructor builds the model once, for any number of samples. */
export class PhraseVerifier {
  private readonly model: ClaimModel | null;

  constructor(
    private readonly enrollment: PhraseEnrollment,
    cohortEnrollments: readonly PhraseEnrollment[],
  ) {
    const cohort = cohortEnrollments.flatMap(({ text, profile }) =>
      profile && text === enrollment.text ? [profile] : [],
    );
    this.model = enrollment.profile && buildClaimModel(enrollment.profile, cohort.slice(0, MAX_PHRASE_COHORT_SIZE));
  }

  verifySample(sample: PhraseSample, quality: QualityReport | null): PhraseVerification {
    const { enrollment, model } = this;
    // A touch keyboard also corrupts the text, so check for acquisition failures before comparing the text.
    const acquisitionFailure = findPhraseAcquisitionFailure(sample, quality);
    if (acquisitionFailure) return createInsufficientResult(acquisitionFailure);
    if (enrollment.text === null) return createInsufficientResult("NOT_ENROLLED");
    if (sample.text !== enrollment.text) return createInsufficientResult("MISTYPED_PHRASE");
    if (model === null) return createInsufficientResult("TOO_LITTLE_ENROLLMENT");
    const evidence = computePhraseEvidence(toTimings(sample), model);
    if (evidence.timingCount < MIN_TIMING_COUNT) return createInsufficientResult("TOO_LITTLE_TYPING");

    const score = clampScore(calibratePhraseScore(evidence, enrollment.sampleCount, model.cohort.length));
    const { verdict, reasons } = this.decideVerdict(score, sample, model);
    if (enrollment.sampleCount < RECOMMENDED_SAMPLE_COUNT) reasons.push("TOO_LITTLE_ENROLLMENT");
    return { verdict, score, errorRates: estimatePhraseErrorRates(score, enrollment.sampleCount), reasons };
  }

  /** A MISMATCH implicates a user, so it is downgraded to INCONCLUSIVE if a correction or a pace change explains it. */
  private decideVerdict(score: number, sample: PhraseSample, model: ClaimModel): Decision {
    if (score >= MATCH_THRESHOLD) return { verdict: "MATCH", reasons: [] };
    if (sample.corrected) return createInconclusiveDecision("CORRECTED_PHRASE");
    if (score > MISMATCH_THRESHOLD) return createInconclusiveDecision("WEAK_EVIDENCE");
    const claimed = { ...model.claimed, shiftScales: SHIFT_SCALES.changedPace };
    const changedPaceEvidence = computePhraseEvidence(toTimings(sample), { ...model, claimed });
    const isExplainedByPace =
      calibratePhraseScore(changedPaceEvidence, this.enrollment.sampleCount, model.cohort.length) > MISMATCH_THRESHOLD;
    return isExplainedByPace ? createInconclusiveDecision("PACE_CHANGED") : { verdict: "MISMATCH", reasons: [] };
  }
}

interface Decision {
  verdict: Verdict;
  reasons: PhraseReason[];
}

function createInconclusiveDecision(reason: PhraseReason): Decision {
  return { verdict: "INCONCLUSIVE", reasons: [reason] };
}

function createInsufficientResult(reason: PhraseReason): PhraseVerification {
  return { verdict: "INSUFFICIENT_DATA", score: null, errorRates: null, reasons: [reason] };
}
