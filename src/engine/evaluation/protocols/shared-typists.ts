import { splitIntoClasses, getDefaultClassSize, type SchoolClass } from "../classes.js";
import { CorpusTooSmallError } from "../corpus.js";
import { CourseSearch, type Work } from "../course-search.js";
import { type ProgressCallback, iterateWithProgress } from "../method.js";
import { type Estimate, estimateProportion, type Trial } from "../metrics/resampling.js";
import { isGenuine, isImpostor } from "../metrics/verification.js";
import { computeByGroup, type Grouped, type Participant, type Study } from "../study.js";

export type SharedTypistsRow = Grouped<{
  samePairs: number;
  /** The fraction of the session pairs with the same typist that were assigned to one group. */
  sameGrouped: Estimate;
  differentPairs: number;
  differentGrouped: Estimate;
}>;

/** Two sessions: one typed by `typist` and one typed by `claimed`. */
interface SessionPair extends Trial {
  isGrouped: boolean;
}

const SESSION_COUNT_PER_IMPOSTOR = 3;

/** Measures whether the sessions that impostors submit to a class are grouped by typist. */
export function evaluateSharedTypists(study: Study, progress?: ProgressCallback): SharedTypistsRow[] {
  const { people, resample } = study;
  const classes = splitIntoClasses(people.length, getDefaultClassSize(people.length));
  const pairs = Array.from(iterateWithProgress(classes, progress), (schoolClass) =>
    buildSessionPairs(schoolClass, people),
  ).flat();

  const rows = computeByGroup(study, (isIncluded) => {
    const groupPairs = pairs.filter(({ typist, claimed }) => isIncluded(typist) && isIncluded(claimed));
    const sameTypistPairs = groupPairs.filter(isGenuine);
    const differentTypistPairs = groupPairs.filter(isImpostor);
    if (sameTypistPairs.length === 0 || differentTypistPairs.length === 0) return null;
    return {
      samePairs: sameTypistPairs.length,
      sameGrouped: estimateProportion(sameTypistPairs, ({ isGrouped }) => isGrouped, resample),
      differentPairs: differentTypistPairs.length,
      differentGrouped: estimateProportion(differentTypistPairs, ({ isGrouped }) => isGrouped, resample),
    };
  });
  if (rows.length === 0) {
    throw new CorpusTooSmallError("The protocol requires at least 3 users, some with at least 2 sessions.");
  }
  return rows;
}

/** Each impostor's session is a MISMATCH of a different student. Each enrolled user has one honest session too. */
function buildSessionPairs({ enrolled, impostors }: SchoolClass, people: readonly Participant[]): SessionPair[] {
  const honestWorks = enrolled.map((typist) => ({ typing: people[typist].sessions[0], typist, userId: typist }));
  const works: Work[] = impostors
    .flatMap((typist) =>
      people[typist].sessions.slice(0, SESSION_COUNT_PER_IMPOSTOR).map((typing) => ({ typing, typist })),
    )
    .map((work, index) => ({ ...work, userId: people.length + index, isMismatch: true }));
  const groups = new CourseSearch().findGroups([...works, ...honestWorks]);
  return works.flatMap((work, index) => {
    const group = groups.find((members) => members.includes(work)) ?? [];
    return works
      .slice(0, index)
      .map((other) => ({ typist: work.typist, claimed: other.typist, isGrouped: group.includes(other) }));
  });
}
