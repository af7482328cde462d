import { REVIEW_PRIORITY } from "../../decision/parameters.js";
import { createSeededRandom } from "../../math/random.js";
import { splitIntoClasses } from "../classes.js";
import { buildFolds } from "../folds.js";
import { iterateWithProgress, type ProgressCallback, type VerdictMethod } from "../method.js";
import { hasAnyMismatch } from "../metrics/passages.js";
import { computeScenarioMetrics, type ScenarioMetrics, type ScenarioTrial } from "../metrics/scenarios.js";
import { buildPairings, type Pairing } from "../scenarios/pairings.js";
import { toSessionInput } from "../scenarios/recording.js";
import type { Author, Scenario, Upload } from "../scenarios/types.js";
import { computeByGroup, type Grouped, type Study } from "../study.js";

export type ScenarioRow = Grouped<ScenarioMetrics> & {
  classSize: number;
  scenario: string;
  author: Author;
  upload: Upload;
};

export interface ScenarioOptions {
  classSizes: readonly number[];
  /** Per scenario. With more test sessions than this, a seeded sample of them is used. */
  maxTrialCount?: number;
}

export const DEFAULT_MAX_TRIAL_COUNT = 250;

/**
 * Builds each scenario's document from each pairing of a student and an impostor, and verifies its streams and final
 * text as the student's. A group's trials are those of the students in it.
 */
export function evaluateScenarios<Model>(
  study: Study,
  method: VerdictMethod<Model>,
  scenarios: readonly Scenario[],
  { classSizes, maxTrialCount = DEFAULT_MAX_TRIAL_COUNT }: ScenarioOptions,
  progress?: ProgressCallback,
): ScenarioRow[] {
  const classSplits = classSizes.map((classSize) => splitIntoClasses(study.people.length, classSize));
  const folds = buildFolds(study, method);

  return classSizes.flatMap((classSize, splitIndex) => {
    const pairings = buildPairings(folds, classSplits[splitIndex]).slice(0, maxTrialCount);
    const reportProgress: ProgressCallback = (completedCount, totalCount) =>
      progress?.(splitIndex + completedCount / totalCount, classSizes.length);
    const trialsByPairing = Array.from(iterateWithProgress(pairings, reportProgress), (pairing, seed) =>
      runTrials(pairing, scenarios, method, seed),
    );

    return scenarios.flatMap(({ name, author, upload }, scenarioIndex) => {
      const trials = trialsByPairing.map((pairingTrials) => pairingTrials[scenarioIndex]);
      return computeByGroup(study, (isIncluded) => {
        const groupTrials = trials.filter(({ claimed }) => isIncluded(claimed));
        return computeScenarioMetrics(groupTrials, study.resample);
      }).map((metrics) => ({ classSize, scenario: name, author, upload, ...metrics }));
    });
  });
}

/** Returns one trial per scenario. Each starts from `seed`, so that it doesn't depend on which others are run. */
function runTrials<Model>(
  { student, impostor, models, claim, enrollment }: Pairing<Model>,
  scenarios: readonly Scenario[],
  method: VerdictMethod<Model>,
  seed: number,
): ScenarioTrial[] {
  const modelsByTransform = new Map<Scenario["transformEnrollment"], Model[]>();
  const getModels = ({ transformEnrollment }: Scenario): Model[] => {
    if (!transformEnrollment) return models;
    const classModels =
      modelsByTransform.get(transformEnrollment) ??
      models.with(claim, method.fitModel(enrollment.map(transformEnrollment)));
    modelsByTransform.set(transformEnrollment, classModels);
    return classModels;
  };

  const trials = scenarios.map((scenario): ScenarioTrial => {
    const sources = { student: student.keystrokes, impostor: impostor.keystrokes, random: createSeededRandom(seed) };
    const session = toSessionInput(scenario.buildDocument(sources), scenario.upload);
    const result = method.verifyRecording(session, getModels(scenario), claim);
    return {
      typist: (scenario.author === "student" ? student : impostor).person,
      claimed: student.person,
      isMatched: result.verdict === "MATCH",
      isQueued: result.reviewPriority >= REVIEW_PRIORITY.NEEDS_A_LOOK,
      isMarked: hasAnyMismatch(result),
    };
  });
  return scenarios.map(({ baseline, upload }, index) => {
    const baselineIndex = scenarios.findIndex((other) => other.name === baseline && other.upload === upload);
    return { ...trials[index], isBaselineQueued: trials[baselineIndex]?.isQueued };
  });
}
