import { range } from "d3-array";
import { createSeededRandom, type Random } from "../../math/random.js";
import { getDefaultClassSize } from "../classes.js";
import { CorpusTooSmallError } from "../corpus.js";
import { CourseSearch, type Work } from "../course-search.js";
import { iterateWithProgress, type ProgressCallback } from "../method.js";
import { type Estimate, estimateProportion } from "../metrics/resampling.js";
import { computeByGroup, type Grouped, type Study } from "../study.js";

export type EnrolledOutsiderRow = Grouped<{
  /** The most sessions that each honest student has in the course. */
  sessionsPerStudent: number;
  courseSize: number;
  outsiders: number;
  /** The fraction of the outsiders whose three sessions are all in one group. */
  found: Estimate;
  /** The same for at least two of the three. */
  foundInPart: Estimate;
  /** The fraction of the outsiders' courses in which a group has an honest student's session. */
  honestGrouped: Estimate;
  honestCourses: number;
  /** How many of `honestCourses` have a group. The courses share their people, so no interval is given. */
  falseGroupCourses: number;
}>;

const CLIENT_COUNT = 3;
const SESSIONS_PER_STUDENT = [1, 3];
const MAX_OUTSIDER_COUNT = 100;
const HONEST_COURSE_COUNT = 200;
const SEED = 1;

/**
 * Measures whether one outsider is found behind three students' enrolled work, which no verdict can reveal. Each user
 * in turn is the outsider, whose first three sessions are those students' only work. A group's courses are drawn from
 * its own users alone, since a false group involves two people.
 */
export function evaluateEnrolledOutsider(study: Study, progress?: ProgressCallback): EnrolledOutsiderRow[] {
  const search = new CourseSearch();
  const rows = Array.from(iterateWithProgress(SESSIONS_PER_STUDENT, progress), (sessionsPerStudent) =>
    computeByGroup(study, (isIncluded) =>
      evaluateCourses(study, range(study.people.length).filter(isIncluded), sessionsPerStudent, search),
    ),
  ).flat();
  if (rows.length === 0) {
    throw new CorpusTooSmallError(
      `The protocol requires at least ${CLIENT_COUNT + 1} users, some with at least ${CLIENT_COUNT} sessions.`,
    );
  }
  return rows;
}

function evaluateCourses(
  { people, resample }: Study,
  users: readonly number[],
  sessionsPerStudent: number,
  search: CourseSearch,
): Omit<EnrolledOutsiderRow, "group"> | null {
  const courseSize = Math.min(users.length, Math.max(CLIENT_COUNT + 1, getDefaultClassSize(people.length)));
  const outsiders = users.filter((user) => people[user].sessions.length >= CLIENT_COUNT).slice(0, MAX_OUTSIDER_COUNT);
  if (courseSize <= CLIENT_COUNT || outsiders.length === 0) return null;

  const random = createSeededRandom(SEED);
  const drawHonestWorks = (candidates: readonly number[], studentCount: number): Work[] =>
    drawItems(random, candidates, studentCount).flatMap((typist) =>
      drawItems(random, people[typist].sessions, sessionsPerStudent).map((typing) => ({
        typing,
        typist,
        userId: typist,
      })),
    );

  const trials = outsiders.map((typist) => {
    const ghostWritten = people[typist].sessions
      .slice(0, CLIENT_COUNT)
      .map((typing, client) => ({ typing, typist, userId: people.length + client }));
    const classmates = users.filter((user) => user !== typist);
    const groups = search.findGroups([...ghostWritten, ...drawHonestWorks(classmates, courseSize - CLIENT_COUNT)]);
    const foundCount = Math.max(0, ...groups.map((group) => group.filter((work) => work.typist === typist).length));
    return {
      typist,
      claimed: typist,
      foundCount,
      isHonestGrouped: groups.flat().some((work) => work.typist !== typist),
    };
  });
  const falseGroupCourses = range(HONEST_COURSE_COUNT).filter(
    () => search.findGroups(drawHonestWorks(users, courseSize)).length > 0,
  );
  return {
    sessionsPerStudent,
    courseSize,
    outsiders: trials.length,
    found: estimateProportion(trials, ({ foundCount }) => foundCount === CLIENT_COUNT, resample),
    foundInPart: estimateProportion(trials, ({ foundCount }) => foundCount > 1, resample),
    honestGrouped: estimateProportion(trials, ({ isHonestGrouped }) => isHonestGrouped, resample),
    honestCourses: HONEST_COURSE_COUNT,
    falseGroupCourses: falseGroupCourses.length,
  };
}

function drawItems<Item>(random: Random, items: readonly Item[], maxCount: number): Item[] {
  return random.shuffle(items).slice(0, maxCount);
}
