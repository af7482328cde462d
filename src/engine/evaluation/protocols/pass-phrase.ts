/** Killourhy and Maxion's protocol (2009), for users who typed one phrase many times, once per session. */
import { cross, median, range } from "d3-array";
import type { Typing } from "../../keystrokes/types.js";
import type { DetectorName } from "../baselines/detectors/index.js";
import { findMostFrequentText } from "../../phrase/enrollment.js";
import { MIN_SAMPLE_COUNT, MAX_PHRASE_COHORT_SIZE } from "../../phrase/parameters.js";
import { toPhraseSample } from "../../phrase/sample.js";
import type { StepName } from "../baselines/steps/index.js";
import type { Verdict } from "../../types.js";
import { CorpusTooSmallError } from "../corpus.js";
import { type ProgressCallback, iterateWithProgress } from "../method.js";
import type { ScoredTrial } from "../metrics/error-curve.js";
import {
  isGenuine,
  isImpostor,
  type VerificationMetrics,
  computeVerificationMetrics,
} from "../metrics/verification.js";
import { type PhraseAttempt, createPhraseMethod } from "../phrase-method.js";
import { computeByGroup, type Grouped, type Study } from "../study.js";
import { takeCyclic } from "../take-cyclic.js";
import { type VerdictMetrics, computeVerdictMetrics } from "./verdicts.js";

export interface PhraseCondition {
  detector: DetectorName;
  steps: StepName[];
  /** 1 trains on the claimed user alone; 2 also trains on a cohort. */
  classes: number;
  enrolledSamples: number;
}

/** Each combination of the lists is run. */
export interface PhraseConditions {
  detectors: DetectorName[];
  steps: StepName[][];
  classes: number[];
  /** By default, half of the median sample count per user, up to the published 200. */
  enrolledSamples?: number[];
  /** Impostors use their last samples instead of their first. */
  practisedImpostors?: boolean;
  /** Enrolls the genuine probes after each block of this many has been tested. */
  enrollEvery?: number;
}

export type PassPhraseRow = PhraseCondition & Grouped<VerificationMetrics & { verdicts: VerdictMetrics | null }>;

const PUBLISHED_SAMPLE_COUNTS = { enrolled: 200, genuine: 200, impostor: 5 };
/** The claimed user, one cohort member and one impostor. */
const MIN_USER_COUNT = 3;

interface Typist {
  person: number;
  /** Oldest first. */
  attempts: PhraseAttempt[];
  enrollable: PhraseAttempt[];
}

interface PhraseTrial extends ScoredTrial {
  verdict: Verdict | null;
}

export function evaluatePassPhrase(
  study: Study,
  conditions: PhraseConditions,
  progress?: ProgressCallback,
): PassPhraseRow[] {
  const allTypists = buildTypists(study);
  const { detectors, steps, classes, enrolledSamples = [getDefaultEnrolledCount(allTypists)] } = conditions;
  const runs = cross(detectors, steps).flatMap(([detector, steps]) =>
    cross(classes, enrolledSamples, (classes, enrolledSamples) => ({ detector, steps, classes, enrolledSamples })),
  );
  return runs.flatMap((run, runIndex) => {
    const typists = selectEligibleTypists(allTypists, run.enrolledSamples);
    const reportProgress: ProgressCallback = (completedCount, totalCount) =>
      progress?.(runIndex * totalCount + completedCount, runs.length * totalCount);
    const trials = Array.from(iterateWithProgress(typists, reportProgress), (claimed, typistIndex) =>
      runTrials(claimed, takeCyclic(typists, typistIndex, typists.length).slice(1), run, conditions),
    ).flat();
    return computeRows(study, trials).map((row) => ({ ...run, ...row }));
  });
}

/** Excludes samples whose text is not the most frequent one, as typos. */
function buildTypists({ people }: Study): Typist[] {
  const toAttempt = ({ keystrokes, quality }: Typing): PhraseAttempt => ({ ...toPhraseSample(keystrokes), quality });
  const attempts = people.map(({ sessions }) => sessions.map(toAttempt));
  const phrase = findMostFrequentText(attempts.flat());
  const isPhrase = ({ text }: PhraseAttempt): boolean => text === phrase;
  return people.map(({ enrollable }, person) => ({
    person,
    attempts: attempts[person].filter(isPhrase),
    enrollable: enrollable.map(toAttempt).filter(isPhrase),
  }));
}

function getDefaultEnrolledCount(typists: readonly Typist[]): number {
  const halfMedianCount = Math.floor((median(typists, ({ attempts }) => attempts.length) ?? 0) / 2);
  return Math.max(MIN_SAMPLE_COUNT, Math.min(PUBLISHED_SAMPLE_COUNTS.enrolled, halfMedianCount));
}

function selectEligibleTypists(typists: readonly Typist[], enrolledCount: number): Typist[] {
  const eligible = typists.filter(
    ({ attempts, enrollable }) => attempts.length > enrolledCount && enrollable.length >= enrolledCount,
  );
  if (eligible.length >= MIN_USER_COUNT) return eligible;
  throw new CorpusTooSmallError(
    `The protocol requires ${MIN_USER_COUNT} users who typed the same phrase ${enrolledCount + 1} times, but the corpus has ${eligible.length}.`,
  );
}

/**
 * An impostor must not be in the detector's training set. With two classes, `otherTypists` is therefore split into two
 * partitions, and each is tested against a model whose cohort is the other. Every probe is scored once.
 */
function runTrials(
  claimed: Typist,
  otherTypists: Typist[],
  run: PhraseCondition,
  conditions: PhraseConditions,
): PhraseTrial[] {
  const { classes, enrolledSamples } = run;
  const { enrollEvery = PUBLISHED_SAMPLE_COUNTS.genuine, practisedImpostors } = conditions;
  const train = createPhraseMethod(run.detector, run.steps);
  const getEnrolledAttempts = ({ enrollable }: Typist): PhraseAttempt[] => enrollable.slice(0, enrolledSamples);
  const getImpostorAttempts = ({ person, attempts }: Typist): [number, PhraseAttempt][] =>
    (practisedImpostors
      ? attempts.slice(-PUBLISHED_SAMPLE_COUNTS.impostor)
      : attempts.slice(0, PUBLISHED_SAMPLE_COUNTS.impostor)
    ).map((attempt) => [person, attempt]);
  const genuine = claimed.attempts.slice(enrolledSamples, enrolledSamples + PUBLISHED_SAMPLE_COUNTS.genuine);
  const blockStarts = range(0, genuine.length, enrollEvery);

  return cross(blockStarts, range(classes)).flatMap(([start, partitionIndex]) => {
    const impostors = takePartition(otherTypists, partitionIndex, classes);
    const cohort = otherTypists.filter((typist) => !impostors.includes(typist)).slice(0, MAX_PHRASE_COHORT_SIZE);
    const scoreAttempt = train(
      [...getEnrolledAttempts(claimed), ...genuine.slice(0, start)].reverse(),
      cohort.map((other) => getEnrolledAttempts(other).reverse()),
    );
    const runTrial = (typist: number, attempt: PhraseAttempt): PhraseTrial => ({
      typist,
      claimed: claimed.person,
      ...scoreAttempt(attempt),
    });
    const genuineAttempts = takePartition(genuine.slice(start, start + enrollEvery), partitionIndex, classes);
    const impostorAttempts = takePartition(
      impostors.flatMap(getImpostorAttempts),
      start / enrollEvery,
      blockStarts.length,
    );
    return [
      ...genuineAttempts.map((attempt) => runTrial(claimed.person, attempt)),
      ...impostorAttempts.map(([typist, attempt]) => runTrial(typist, attempt)),
    ];
  });
}

/** One partition of a round-robin split of `items`. */
function takePartition<Item>(items: readonly Item[], partitionIndex: number, partitionCount: number): Item[] {
  return items.filter((_, index) => index % partitionCount === partitionIndex);
}

function computeRows(study: Study, trials: readonly PhraseTrial[]): Omit<PassPhraseRow, keyof PhraseCondition>[] {
  const trialsWithVerdict = trials.filter(
    (trial): trial is PhraseTrial & { verdict: Verdict } => trial.verdict !== null,
  );
  return computeByGroup(study, (isIncluded) => {
    const metrics = computeVerificationMetrics(trials, isIncluded, study.resample);
    const groupTrials = trialsWithVerdict.filter(({ typist }) => isIncluded(typist));
    const verdicts = computeVerdictMetrics(
      groupTrials.filter(isGenuine),
      groupTrials.filter(isImpostor),
      study.resample,
    );
    return metrics && { ...metrics, verdicts };
  });
}
