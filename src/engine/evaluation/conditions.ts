import { cross } from "d3-array";
import { splitIntoClasses } from "./classes.js";
import { type EnrolledSessions, buildFolds, requireRows } from "./folds.js";
import { type Method, type ProgressCallback, iterateWithProgress } from "./method.js";
import type { ProbeLength } from "./samples.js";
import type { Study } from "./study.js";
import { type Submission, buildSubmissions } from "./submissions.js";

/** One combination of the parameters that a protocol varies. */
export interface Condition {
  enrolledSessions: EnrolledSessions;
  classSize: number;
  keystrokes: ProbeLength;
}

/** The values to test for each parameter of `Condition`. */
export interface Conditions {
  enrolledSessions: readonly EnrolledSessions[];
  classSize: readonly number[];
  keystrokes: readonly ProbeLength[];
  /** The maximum number of claims per impostor probe, to save time. Unlimited by default. */
  claims?: number;
}

/** For each combination of `conditions`, passes the genuine and impostor submissions to `computeRows`. */
export function evaluateConditions<Model, Row>(
  study: Study,
  method: Method<Model>,
  conditions: Conditions,
  computeRows: (submissions: Iterable<Submission<Model>>) => Row[],
  progress?: ProgressCallback,
): (Condition & Row)[] {
  const classSplits = conditions.classSize.map((size) => ({
    size,
    classes: splitIntoClasses(study.people.length, size),
  }));
  const settings = cross(classSplits, conditions.keystrokes);
  const settingCount = conditions.enrolledSessions.length * settings.length;
  let completedCount = 0;

  const rows = conditions.enrolledSessions.flatMap((enrolledSessions) => {
    const folds = buildFolds(study, method, enrolledSessions);
    return settings.flatMap(([{ size, classes }, keystrokes]) => {
      const settingIndex = completedCount++;
      const submissions = iterateWithProgress(
        buildSubmissions(folds, classes, keystrokes, conditions.claims),
        (step, stepCount) => progress?.(settingIndex + step / stepCount, settingCount),
      );
      return computeRows(submissions).map((row) => ({ enrolledSessions, classSize: size, keystrokes, ...row }));
    });
  });
  return requireRows(rows, conditions.keystrokes);
}
