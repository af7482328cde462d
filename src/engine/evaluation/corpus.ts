import type { LabeledTyping } from "../keystrokes/types.js";

/** The corpus has too little data for a protocol. The message states the requirement. */
export class CorpusTooSmallError extends Error {
  override readonly name = "CorpusTooSmallError";
}

export interface Person {
  user: string;
  sessions: LabeledTyping[];
}

const collator = new Intl.Collator("en", { numeric: true });

/** Natural sort order: "9" precedes "10". */
export function compareNames(first: string, second: string): number {
  return collator.compare(first, second);
}

/** Sorts users and sessions by name, so that results do not depend on the order of a file's rows. */
export function groupSessionsByUser(corpus: readonly LabeledTyping[]): Person[] {
  const sorted = corpus.toSorted(
    (first, second) => compareNames(first.user, second.user) || compareNames(first.session, second.session),
  );
  const sessionsByUser = new Map<string, LabeledTyping[]>();
  for (const typing of sorted) {
    const sessions = sessionsByUser.get(typing.user);
    if (sessions) sessions.push(typing);
    else sessionsByUser.set(typing.user, [typing]);
  }
  return Array.from(sessionsByUser, ([user, sessions]) => ({ user, sessions }));
}
