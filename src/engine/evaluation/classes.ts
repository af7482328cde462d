import { range } from "d3-array";
import { CorpusTooSmallError } from "./corpus.js";
import { takeCyclic } from "./take-cyclic.js";

/** A simulated class: the only enrolled users of its institution. Numbers are indices into `Study.people`. */
export interface SchoolClass {
  enrolled: number[];
  /** The prefix of `enrolled` that is tested in this class. The rest pad it to size, and are tested in another. */
  members: number[];
  /** Users who are not enrolled in this class. */
  impostors: number[];
}

/** Also limits the impostors per class, so that run time is linear in the number of users. */
const MAX_DEFAULT_CLASS_SIZE = 50;

export function getDefaultClassSize(userCount: number): number {
  return Math.min(MAX_DEFAULT_CLASS_SIZE, Math.floor(userCount / 2));
}

/** Splits the users into two halves by index parity. Each half forms classes, with impostors from the other half. */
export function splitIntoClasses(userCount: number, classSize: number): SchoolClass[] {
  if (2 * classSize > userCount) {
    throw new CorpusTooSmallError(
      `A class size of ${classSize} requires ${2 * classSize} users, half of them as impostors, but the corpus has ${userCount}.`,
    );
  }
  const halves = [range(0, userCount, 2), range(1, userCount, 2)];
  return halves.flatMap((half, halfIndex) =>
    range(0, half.length, classSize).map((start) => ({
      enrolled: takeCyclic(half, start, classSize),
      members: half.slice(start, start + classSize),
      impostors: takeCyclic(halves[1 - halfIndex], start, MAX_DEFAULT_CLASS_SIZE),
    })),
  );
}
