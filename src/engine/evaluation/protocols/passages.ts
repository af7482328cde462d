import { type Random, createSeededRandom } from "../../math/random.js";
import { splitIntoClasses, type SchoolClass } from "../classes.js";
import {
  type Document,
  DOCUMENT_KINDS,
  type DocumentKind,
  buildDocuments,
  buildMultiSessionDocument,
} from "../documents.js";
import { type Fold, buildFolds } from "../folds.js";
import { type VerdictMethod, type ProgressCallback, iterateWithProgress } from "../method.js";
import { type DocumentTrial, type PassageMetrics, computePassageMetrics } from "../metrics/passages.js";
import { computeByGroup, type Grouped, type Participant, type Study } from "../study.js";

export type PassagesRow = Grouped<PassageMetrics> & { classSize: number; kind: DocumentKind };

/** A document that the class member `claimed` submits as their own. */
interface SubmittedDocument<Model> {
  claimed: number;
  schoolClass: SchoolClass;
  /** Parallel to `Study.people`. */
  models: readonly Model[];
  document: Document;
}

const SEED = 1;
const MAX_DOCUMENT_SESSION_COUNT = 4;

/** Measures how often an impostor's passage is found, and how often a genuine document is falsely marked. */
export function evaluatePassages<Model>(
  study: Study,
  method: VerdictMethod<Model>,
  classSizes: readonly number[],
  progress?: ProgressCallback,
): PassagesRow[] {
  const { people, resample } = study;
  const classSplits = classSizes.map((classSize) => ({
    classSize,
    classes: splitIntoClasses(people.length, classSize),
  }));
  const folds = buildFolds(study, method);
  const firstSessionModels = people.map(({ enrollable }) => method.fitModel(enrollable.slice(0, 1)));

  return classSplits.flatMap(({ classSize, classes }, splitIndex) => {
    const random = createSeededRandom(SEED);
    const submissions = classes.flatMap((schoolClass) => [
      ...folds.flatMap((fold) => buildSingleSessionSubmissions(schoolClass, fold, random)),
      ...buildMultiSessionSubmissions(schoolClass, people, firstSessionModels),
    ]);
    const reportProgress: ProgressCallback = (completedCount, totalCount) =>
      progress?.(splitIndex + completedCount / totalCount, classSplits.length);
    const trials = Array.from(iterateWithProgress(submissions, reportProgress), (submission) =>
      runTrial(submission, method),
    );

    return DOCUMENT_KINDS.flatMap((kind) =>
      computeByGroup(study, (isIncluded) => {
        const groupTrials = trials.filter((trial) => trial.kind === kind && isIncluded(trial.typist));
        return computePassageMetrics(groupTrials, resample);
      }).map((metrics) => ({ classSize, kind, ...metrics })),
    );
  });
}

function buildSingleSessionSubmissions<Model>(
  schoolClass: SchoolClass,
  { models, testSessions }: Fold<Model>,
  random: Random,
): SubmittedDocument<Model>[] {
  const impostorSessions = schoolClass.impostors.flatMap((impostor) => testSessions[impostor] ?? []);
  return schoolClass.members.flatMap((claimed) => {
    const session = testSessions[claimed];
    const documents = session ? buildDocuments(session, impostorSessions, random) : [];
    return documents.map((document) => ({ claimed, schoolClass, models, document }));
  });
}

/** `models` must be fitted on each user's first session only, so that the later sessions can form one document. */
function buildMultiSessionSubmissions<Model>(
  schoolClass: SchoolClass,
  people: readonly Participant[],
  models: readonly Model[],
): SubmittedDocument<Model>[] {
  return schoolClass.members.flatMap((claimed) => {
    const { sessions, enrollable } = people[claimed];
    const laterSessions = sessions
      .filter(({ session }) => session !== enrollable[0].session)
      .slice(0, MAX_DOCUMENT_SESSION_COUNT);
    return laterSessions.length > 1
      ? [{ claimed, schoolClass, models, document: buildMultiSessionDocument(laterSessions) }]
      : [];
  });
}

function runTrial<Model>(
  { claimed, schoolClass, models, document }: SubmittedDocument<Model>,
  method: VerdictMethod<Model>,
): DocumentTrial {
  const { enrolled } = schoolClass;
  const classModels = enrolled.map((person) => models[person]);
  const [result] = method.verifyClaims(document.typing, classModels, [enrolled.indexOf(claimed)]);
  return { typist: claimed, claimed, ...document, result };
}
