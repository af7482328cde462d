import { max, range } from "d3-array";
import type { LabeledTyping, Typing } from "../keystrokes/types.js";
import { CorpusTooSmallError } from "./corpus.js";
import type { Method } from "./method.js";
import type { ProbeLength } from "./samples.js";
import type { Participant, Study } from "./study.js";
import { takeCyclic } from "./take-cyclic.js";

/** How many of a user's sessions, other than the test session, are enrolled. */
export type EnrolledSessions = number | "all";

/** One cross-validation fold. The arrays are parallel to `Study.people`. */
export interface Fold<Model> {
  models: Model[];
  /** The sessions that each model was fitted on, oldest first. */
  enrollments: Typing[][];
  /** The session held out from each model. Null for a user with none to hold out, who remains a candidate. */
  testSessions: (Typing | null)[];
}

/** Each fold refits every model, so this bounds the run time on users with many sessions. */
const MAX_FOLD_COUNT = 5;

interface CachedFolds {
  fitModel: Method<unknown>["fitModel"];
  enrolledSessions: EnrolledSessions;
  folds: Fold<unknown>[];
}

/** The latest folds of each study's users. Consecutive protocols mostly need the same ones. */
const latestFolds = new WeakMap<Study["people"], CachedFolds>();

/** In fold k, each user's k-th session is tested and their other sessions are enrolled. */
export function buildFolds<Model>(
  { people }: Study,
  method: Method<Model>,
  enrolledSessions: EnrolledSessions = "all",
): readonly Fold<Model>[] {
  const { fitModel } = method;
  const cached = latestFolds.get(people);
  if (cached?.fitModel === fitModel && cached.enrolledSessions === enrolledSessions) {
    return cached.folds as Fold<Model>[];
  }
  const folds = fitFolds(people, method, enrolledSessions);
  latestFolds.set(people, { fitModel, enrolledSessions, folds });
  return folds;
}

function fitFolds<Model>(
  people: readonly Participant[],
  method: Method<Model>,
  enrolledSessions: EnrolledSessions,
): Fold<Model>[] {
  const foldCount = Math.min(MAX_FOLD_COUNT, max(people, ({ sessions }) => sessions.length) ?? 0);
  const splits = range(foldCount).map((foldIndex) => people.map((person) => splitSessions(person, foldIndex)));
  if (splits.flat().every(({ testSession }) => testSession === null)) {
    throw new CorpusTooSmallError("The protocol requires users with at least 2 sessions, but every user has only 1.");
  }
  const maxEnrolledCount = enrolledSessions === "all" ? Infinity : enrolledSessions;
  return splits.map((foldSplits, foldIndex) => {
    const enrollments = foldSplits.map(({ trainingSessions }) =>
      selectEnrolledSessions(trainingSessions, maxEnrolledCount, foldIndex),
    );
    return {
      models: enrollments.map((sessions) => method.fitModel(sessions)),
      enrollments,
      testSessions: foldSplits.map(({ testSession }) => testSession),
    };
  });
}

/**
 * Sessions with the same name in two corpora are the same sitting, so one is not enrolled while the other is tested.
 */
function splitSessions(
  { sessions, enrollable }: Participant,
  foldIndex: number,
): { testSession: Typing | null; trainingSessions: Typing[] } {
  const testSession: LabeledTyping | undefined = sessions[foldIndex];
  const trainingSessions = enrollable.filter(({ session }) => session !== testSession?.session);
  return testSession && trainingSessions.length > 0
    ? { testSession, trainingSessions }
    : { testSession: null, trainingSessions: enrollable };
}

/** Selects `count` sessions, oldest first. The starting index rotates with the fold, so that no session is favored. */
function selectEnrolledSessions(sessions: readonly Typing[], count: number, foldIndex: number): Typing[] {
  const selected = takeCyclic(sessions, foldIndex, count);
  return sessions.filter((session) => selected.includes(session));
}

/** A probe length that no session reaches produces no row. Throws if no length produced one. */
export function requireRows<Row>(rows: Row[], lengths: readonly ProbeLength[]): Row[] {
  if (rows.length > 0) return rows;
  throw new CorpusTooSmallError(
    `Too few users have both a session to enroll and a test session of probe length ${lengths.join(", ")}.`,
  );
}
