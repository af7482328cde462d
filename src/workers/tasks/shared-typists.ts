import { setImmediate } from "node:timers/promises";
import { createEmptyQualityReport } from "../../engine/keystrokes/quality-report.js";
import { findSharedTypists } from "../../engine/monitoring/shared-typists.js";
import {
  explainMissingSamples,
  extractSamples,
  type SessionSample,
  type UnusableReason,
  type UserSample,
} from "../../engine/monitoring/typist-samples.js";
import { assessQuality } from "../../engine/quality/assess-quality.js";
import { identifyProbe } from "../../engine/scoring/identify.js";
import type { CourseRecord } from "../../store/records.js";
import {
  type ComparableSession,
  listSessionsByIds,
  loadStoredPassages,
} from "../../store/repositories/comparable-sessions.js";
import { listProfiles } from "../../store/repositories/profiles.js";
import { filterFittedProfiles, type FittedProfile } from "../caches/profile-cache.js";
import { loadSubmittedProbe } from "../submitted-probe.js";
import type { TaskContext } from "../task-context.js";

export interface SessionRange {
  sessionId: number;
  from: number;
  to: number;
  wholeSession: boolean;
  enrolled: boolean;
}

export interface SessionGroup {
  ranges: SessionRange[];
  /** The row ID of the member who is known to be the typist, or null. */
  authorId: number | null;
}

interface CourseSample extends UserSample {
  ranges: SessionRange[];
}

/**
 * Groups the typing of `candidates` by probable typist, and returns the groups that span several users. This takes
 * seconds, so it yields to the event loop after each step to let the thread's other tasks run.
 */
export async function groupSessionsByTypist(
  context: TaskContext,
  { course, candidates }: { course: CourseRecord; candidates: ComparableSession[] },
): Promise<{ groups: SessionGroup[]; unusableIds: Record<UnusableReason, number[]> }> {
  const { samples, unusableIds } = await loadSamples(context, candidates);
  const search = findSharedTypists(samples);
  let step = search.next();
  for (; !step.done; step = search.next()) await setImmediate();
  if (step.value.length === 0) return { groups: [], unusableIds };

  const profileRefs = await listProfiles(context.db, { institutionId: course.institutionId, courseId: course.id });
  const members = await context.profiles.getProfiles(profileRefs);
  const groups: SessionGroup[] = [];
  for (const group of step.value) {
    groups.push({ ranges: group.flatMap(({ ranges }) => ranges), authorId: await findKnownAuthor(group, members) });
  }
  return { groups, unusableIds };
}

async function loadSamples(
  context: TaskContext,
  candidates: readonly ComparableSession[],
): Promise<{ samples: CourseSample[]; unusableIds: Record<UnusableReason, number[]> }> {
  const sessionIds = candidates.map(({ id }) => id);
  const enrolledIds = new Set(candidates.filter(({ isEnrolled }) => isEnrolled).map(({ id }) => id));
  const passagesBySession = await loadStoredPassages(context.db, sessionIds);
  const samples: CourseSample[] = [];
  const unusableIds: Record<UnusableReason, number[]> = { TOO_LITTLE_TYPING: [], UNCHECKABLE: [] };
  for (const session of await listSessionsByIds(context.db, sessionIds)) {
    const { id: sessionId, userId } = session;
    const probe = await loadSubmittedProbe(context.db, session);
    const sessionSamples = extractSamples(probe, passagesBySession.get(sessionId) ?? []);
    if (sessionSamples.length === 0) unusableIds[explainMissingSamples(probe)].push(sessionId);
    const toSessionRange = ({ from, to }: SessionSample["ranges"][number]): SessionRange => ({
      sessionId,
      from,
      to,
      wholeSession: to - from === probe.typing.keystrokes.length,
      enrolled: enrolledIds.has(sessionId),
    });
    samples.push(...sessionSamples.map((sample) => ({ ...sample, userId, ranges: sample.ranges.map(toSessionRange) })));
  }
  return { samples, unusableIds };
}

/**
 * A sample points to its own user if it is enrolled, and otherwise to the member whom `identify` names. The author is
 * known if most samples point to one member and none to another. An unsupervised enrollment may itself be an
 * outsider's typing, so it names nobody.
 */
async function findKnownAuthor(
  group: readonly CourseSample[],
  members: readonly FittedProfile[],
): Promise<number | null> {
  const { userIds, models } = filterFittedProfiles(members);
  const authorIds: number[] = [];
  for (const { userId, prose, ranges } of group) {
    if (ranges[0].enrolled) authorIds.push(userId);
    else {
      const probe = assessQuality({ keystrokes: prose.keystrokes, quality: createEmptyQualityReport() });
      const { best, ranking } = identifyProbe(probe, models, 1);
      if (best === "PROBABLY_AUTHOR") authorIds.push(userIds[ranking[0].index]);
      await setImmediate();
    }
  }
  if (new Set(authorIds).size !== 1 || authorIds.length <= group.length / 2) return null;
  return members.some(({ userId, unsupervised }) => userId === authorIds[0] && !unsupervised) ? authorIds[0] : null;
}
