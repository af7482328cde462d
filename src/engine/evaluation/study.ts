import type { LabeledTyping } from "../keystrokes/types.js";
import { CorpusTooSmallError, groupSessionsByUser, type Person } from "./corpus.js";
import { type Resampler, createResampler } from "./metrics/resampling.js";

export interface Participant extends Person {
  /** The sessions available for enrollment: `sessions`, unless there is a separate enrollment corpus. */
  enrollable: LabeledTyping[];
}

export interface UserGroup {
  name: string;
  includes(user: string): boolean;
}

/** The users on whom a protocol runs. Trials identify a user by index into `people`. */
export interface Study {
  people: Participant[];
  /**
   * Results are reported for each group's probes. Users outside a group remain its candidates, cohort and impostors.
   */
  groups: UserGroup[];
  resample: Resampler;
}

export interface StudyOptions {
  groups?: readonly UserGroup[];
  /** The users on whom the method was tuned. Each group is also reported without them. */
  developmentUsers?: ReadonlySet<string>;
  /** Other sessions of the same users, to enroll instead of the corpus. A user who is missing from it is excluded. */
  enrollmentCorpus?: readonly LabeledTyping[];
}

export type Grouped<Metrics> = Metrics & { group: string };

export const EVERYONE: UserGroup = { name: "everyone", includes: () => true };

export function createStudy(corpus: readonly LabeledTyping[], options: StudyOptions = {}): Study {
  const { groups = [], developmentUsers, enrollmentCorpus } = options;
  const enrollableByUser = new Map(
    groupSessionsByUser(enrollmentCorpus ?? corpus).map(({ user, sessions }) => [user, sessions]),
  );
  const people = groupSessionsByUser(corpus).flatMap((person) => {
    const enrollable = enrollableByUser.get(person.user);
    return enrollable ? [{ ...person, enrollable }] : [];
  });
  if (people.length < 2) {
    const userDescription =
      people.length < groupSessionsByUser(corpus).length ? "users who are also in the enrollment file" : "users";
    throw new CorpusTooSmallError(
      `An evaluation requires at least 2 ${userDescription}, but the corpus has ${people.length}.`,
    );
  }
  return {
    people,
    groups: [EVERYONE, ...groups].flatMap((group) =>
      developmentUsers ? [group, createHeldOutGroup(group, developmentUsers)] : [group],
    ),
    resample: createResampler(people.length),
  };
}

function createHeldOutGroup(group: UserGroup, developmentUsers: ReadonlySet<string>): UserGroup {
  return { name: `${group.name}, held out`, includes: (user) => group.includes(user) && !developmentUsers.has(user) };
}

/** Computes the metrics of each group, omitting groups for which `computeMetrics` returns null. */
export function computeByGroup<Metrics extends object>(
  { people, groups }: Study,
  computeMetrics: (isIncluded: (person: number) => boolean) => Metrics | null,
): Grouped<Metrics>[] {
  return groups.flatMap((group) => {
    const isMember = people.map(({ user }) => group.includes(user));
    const metrics = computeMetrics((person) => isMember[person]);
    return metrics ? [{ group: group.name, ...metrics }] : [];
  });
}
