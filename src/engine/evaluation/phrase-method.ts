import { PhraseVerifier } from "../phrase/verifier.js";
import { DEFAULT_DETECTOR, type DetectorName, DETECTORS } from "./baselines/detectors/index.js";
import { buildPhraseEnrollment } from "../phrase/enrollment.js";
import { MAX_SAMPLE_COUNT } from "../phrase/parameters.js";
import type { PhraseSample } from "../phrase/sample.js";
import { type StepName, applySteps } from "./baselines/steps/index.js";
import { type Timings, toTimings } from "../phrase/timings.js";
import type { QualityReport } from "../keystrokes/types.js";
import type { Verdict } from "../types.js";
import { getScoreOrZero } from "./method.js";

export interface PhraseAttempt extends PhraseSample {
  quality: QualityReport;
}

/** Trains on samples that are newest first, and returns a scorer. `verdict` is null except for the server's method. */
export type PhraseMethod = (
  genuine: readonly PhraseSample[],
  cohort: readonly (readonly PhraseSample[])[],
) => (attempt: PhraseAttempt) => { score: number; verdict: Verdict | null };

export function createPhraseMethod(detector: DetectorName, steps: readonly StepName[]): PhraseMethod {
  if (detector === DEFAULT_DETECTOR && steps.length === 0) return trainServerMethod;
  const train = applySteps(DETECTORS[detector], steps);
  const toNewestTimings = (samples: readonly PhraseSample[]): Timings[] =>
    samples.slice(0, MAX_SAMPLE_COUNT).map(toTimings);
  return (genuine, cohort) => {
    const score = train({ genuine: genuine.map(toTimings), cohort: cohort.map(toNewestTimings) });
    return (attempt) => ({ score: score(toTimings(attempt)), verdict: null });
  };
}

const trainServerMethod: PhraseMethod = (genuine, cohort) => {
  const verifier = new PhraseVerifier(buildPhraseEnrollment(genuine), cohort.map(buildPhraseEnrollment));
  return (attempt) => {
    const result = verifier.verifySample(attempt, attempt.quality);
    return { score: getScoreOrZero(result), verdict: result.verdict };
  };
};
