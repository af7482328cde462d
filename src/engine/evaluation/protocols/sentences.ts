/** TypeNet's protocols (Acien et al., 2022), for many users with 15 sentences each, one sentence per session. */
import type { Typing } from "../../keystrokes/types.js";
import { CorpusTooSmallError } from "../corpus.js";
import { type Method, type ProgressCallback, iterateWithProgress } from "../method.js";
import type { ScoredTrial } from "../metrics/error-curve.js";
import { type IdentificationMetrics, computeIdentificationMetrics, computeRank } from "../metrics/identification.js";
import { type VerificationMetrics, computeVerificationMetrics } from "../metrics/verification.js";
import { concatenateTypings } from "../samples.js";
import { computeByGroup, type Grouped, type Study } from "../study.js";

export type ThousandTypistsRow = Grouped<IdentificationMetrics> & { candidates: number };
export type OneSentenceRow = Grouped<VerificationMetrics> & { impostors: ImpostorKind };

/** An enrolled impostor can be recognized through the cohort, which makes that case easier. */
const IMPOSTOR_KINDS = ["enrolled", "not enrolled"] as const;
type ImpostorKind = (typeof IMPOSTOR_KINDS)[number];

const SENTENCE_COUNT = 15;
const TEST_SENTENCE_COUNT = 5;
const ENROLLED_SENTENCE_COUNTS = { identification: 10, verification: 5 };
/** The pause between sentences that are concatenated into one session. */
const PAUSE_MS = 5000;

interface Typist<Model> {
  person: number;
  model: Model;
  testSentences: Typing[];
}

/** Identification among all users: 10 sentences are enrolled, and the last 5 form one probe. */
export function evaluateThousandTypists<Model>(
  study: Study,
  method: Method<Model>,
  progress?: ProgressCallback,
): ThousandTypistsRow[] {
  const typists = enrollTypists(study, method, ENROLLED_SENTENCE_COUNTS.identification);
  const models = typists.map(({ model }) => model);
  const trials = Array.from(iterateWithProgress(typists, progress), ({ person, testSentences }, typistIndex) => ({
    typist: person,
    claimed: person,
    rank: computeRank(method.scoreCandidates(concatenateTypings(testSentences, PAUSE_MS), models), typistIndex),
  }));
  return computeByGroup(study, (isIncluded) => {
    const groupTrials = trials.filter(({ typist }) => isIncluded(typist));
    return computeIdentificationMetrics(groupTrials, study.resample);
  }).map((metrics) => ({ candidates: typists.length, ...metrics }));
}

/**
 * Verification: 5 sentences are enrolled. Each model is tested on its user's last 5, and on 1 of every other user's.
 */
export function evaluateOneSentence<Model>(
  study: Study,
  method: Method<Model>,
  progress?: ProgressCallback,
): OneSentenceRow[] {
  const typists = enrollTypists(study, method, ENROLLED_SENTENCE_COUNTS.verification);
  const models = typists.map(({ model }) => model);

  const trials = Array.from(iterateWithProgress(typists, progress), (typist, typistIndex) => {
    const { person, testSentences } = typist;
    const genuine = testSentences.map((sentence) => ({
      typist: person,
      claimed: person,
      score: method.scoreClaims(sentence, models, [typistIndex])[0],
    }));
    const sentence = testSentences[typistIndex % TEST_SENTENCE_COUNT];
    const runImpostorTrials = (enrolled: readonly Typist<Model>[]): ScoredTrial[] => {
      const claims = [...enrolled.keys()].filter((claim) => enrolled[claim] !== typist);
      const enrolledModels = enrolled.map(({ model }) => model);
      const scores = method.scoreClaims(sentence, enrolledModels, claims);
      return scores.map((score, index) => ({ typist: person, claimed: enrolled[claims[index]].person, score }));
    };
    return {
      genuine,
      enrolled: runImpostorTrials(typists),
      "not enrolled": runImpostorTrials(typists.toSpliced(typistIndex, 1)),
    };
  });
  return IMPOSTOR_KINDS.flatMap((impostors) => {
    const scoredTrials = trials.flatMap((typistTrials) => [...typistTrials.genuine, ...typistTrials[impostors]]);
    const rows = computeByGroup(study, (isIncluded) =>
      computeVerificationMetrics(scoredTrials, isIncluded, study.resample),
    );
    return rows.map((metrics) => ({ impostors, ...metrics }));
  });
}

function enrollTypists<Model>({ people }: Study, method: Method<Model>, enrolledCount: number): Typist<Model>[] {
  const eligible = [...people.entries()].filter(([, { sessions }]) => sessions.length >= SENTENCE_COUNT);
  if (eligible.length < 2) {
    throw new CorpusTooSmallError(
      `The protocol requires 2 users with ${SENTENCE_COUNT} sessions each, but the corpus has ${eligible.length}.`,
    );
  }
  return eligible.map(([person, { sessions, enrollable }]) => ({
    person,
    model: method.fitModel([concatenateTypings(enrollable.slice(0, enrolledCount), PAUSE_MS)]),
    testSentences: sessions.slice(SENTENCE_COUNT - TEST_SENTENCE_COUNT, SENTENCE_COUNT),
  }));
}
