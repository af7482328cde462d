import type { Keystroke, Typing } from "../../keystrokes/types.js";
import { createSeededRandom } from "../../math/random.js";
import type { SchoolClass } from "../classes.js";
import { CorpusTooSmallError } from "../corpus.js";
import type { Fold } from "../folds.js";
import { toAppendOnlyKeystrokes } from "./keystrokes.js";

/** A user's test session. `person` is an index into `Study.people`. */
interface Source {
  person: number;
  keystrokes: readonly Keystroke[];
}

/** A student, and the impostor who works for them in every scenario. */
export interface Pairing<Model> {
  student: Source;
  impostor: Source;
  /** The models of the student's class, and the index of the student's among them. */
  models: Model[];
  claim: number;
  /** The sessions that the student's model was fitted on. */
  enrollment: readonly Typing[];
}

const SEED = 1;
const MIN_SESSION_KEYSTROKE_COUNT = 500;

/** Pairs each test session with that of a random impostor of its user's class, and returns the pairs in random order. */
export function buildPairings<Model>(folds: readonly Fold<Model>[], classes: readonly SchoolClass[]): Pairing<Model>[] {
  const random = createSeededRandom(SEED);
  const pairings = folds.flatMap(({ models, enrollments, testSessions }) => {
    const sources = testSessions.map((session, person): Source[] => {
      const keystrokes = session ? toAppendOnlyKeystrokes(session) : [];
      return keystrokes.length >= MIN_SESSION_KEYSTROKE_COUNT ? [{ person, keystrokes }] : [];
    });
    return classes.flatMap(({ enrolled, members, impostors }) => {
      const impostorSources = random.shuffle(impostors.flatMap((person) => sources[person]));
      if (impostorSources.length === 0) return [];
      const classModels = enrolled.map((person) => models[person]);
      return members
        .flatMap((person) => sources[person])
        .map((student, index) => ({
          student,
          impostor: impostorSources[index % impostorSources.length],
          models: classModels,
          claim: enrolled.indexOf(student.person),
          enrollment: enrollments[student.person],
        }));
    });
  });
  if (pairings.length > 0) return random.shuffle(pairings);
  throw new CorpusTooSmallError(
    `The protocol requires a student and an impostor who each have a session to enroll and a test session of ${MIN_SESSION_KEYSTROKE_COUNT} keystrokes.`,
  );
}
