import { buildFolds, requireRows } from "../folds.js";
import { type Method, type ProgressCallback, iterateWithProgress } from "../method.js";
import {
  type IdentificationMetrics,
  computeIdentificationMetrics,
  type RankedTrial,
  computeRank,
} from "../metrics/identification.js";
import { type ProbeLength, splitIntoWindows } from "../samples.js";
import { computeByGroup, type Grouped, type Study } from "../study.js";

export type OtherDaysRow = Grouped<IdentificationMetrics> & { keystrokes: ProbeLength; candidates: number };

/**
 * Closed-set identification: each session in turn supplies the probes, while the users' other sessions are enrolled.
 */
export function evaluateOtherDays<Model>(
  study: Study,
  method: Method<Model>,
  lengths: readonly ProbeLength[],
  progress?: ProgressCallback,
): OtherDaysRow[] {
  const testCases = buildFolds(study, method).flatMap(({ models, testSessions }) =>
    testSessions.flatMap((session, typist) => (session ? [{ models, session, typist }] : [])),
  );
  const trials: (RankedTrial & { length: ProbeLength })[] = [];
  for (const { models, session, typist } of iterateWithProgress(testCases, progress)) {
    for (const length of lengths) {
      for (const probe of splitIntoWindows(session, length)) {
        trials.push({
          typist,
          claimed: typist,
          length,
          rank: computeRank(method.scoreCandidates(probe, models), typist),
        });
      }
    }
  }

  const rows = lengths.flatMap((keystrokes) =>
    computeByGroup(study, (isIncluded) => {
      const groupTrials = trials.filter(({ length, typist }) => length === keystrokes && isIncluded(typist));
      return computeIdentificationMetrics(groupTrials, study.resample);
    }).map((metrics) => ({ keystrokes, candidates: study.people.length, ...metrics })),
  );
  return requireRows(rows, lengths);
}
