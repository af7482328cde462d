import { buildClaimModel, computePhraseEvidence } from "../../../phrase/claim-model.js";
import { fitPhraseProfile } from "../../../phrase/profile.js";
import type { Scorer, TrainingSet } from "./detector.js";

/** The server's log likelihood ratio, before calibration. Timings must be in ms. */
export function trainStudentT({ genuine, cohort }: TrainingSet): Scorer {
  const model = buildClaimModel(fitPhraseProfile(genuine), cohort.map(fitPhraseProfile));
  return (probe) => computePhraseEvidence(probe, model).logRatio;
}
