import type { Actor } from "../../common/actor.js";
import type { UnusableReason } from "../../engine/monitoring/typist-samples.js";
import type { SessionRecord } from "../../store/records.js";
import {
  type ComparableSession,
  listComparableSessions,
  listSessionsByIds,
} from "../../store/repositories/comparable-sessions.js";
import type { SessionGroup, SessionRange } from "../../workers/tasks/shared-typists.js";
import type { App } from "../app.js";
import { recordAudit } from "../privacy/audit-log.js";
import { getCourse } from "../queries/lookup.js";

/** Bounds the time and memory of one comparison. */
const MAX_COMPARED_SESSION_COUNT = 200;
const MAX_LISTED_SESSION_COUNT = 50;

export type UncomparedReason = UnusableReason | "TEXT_DELETED" | "OVER_LIMIT";

export interface TypistGroup {
  ranges: (Omit<SessionRange, "sessionId"> & { session: SessionRecord })[];
  authorId: SessionGroup["authorId"];
}

export interface TypistComparison {
  groups: TypistGroup[];
  comparedCount: number;
  uncompared: { reason: UncomparedReason; count: number; sessions: SessionRecord[] }[];
}

/**
 * Groups the typing of the course's sessions by typist. A key with the scope IDENTIFY can be confined only to a course,
 * so an actor who may see the course may see all of these sessions.
 */
export async function compareTypists(app: App, actor: Actor, courseId: string): Promise<TypistComparison> {
  const course = await getCourse(app, actor, courseId);
  await recordAudit(app.db, actor, "IDENTIFIED", { courseId, detail: "unknown typists" });
  const candidates = await listComparableSessions(app.db, course.id);
  const withText = candidates.filter(({ isTextDeleted }) => !isTextDeleted);
  const selected = withText.slice(0, MAX_COMPARED_SESSION_COUNT);
  const { groups, unusableIds } = await app.analysis.run("groupSessionsByTypist", { course, candidates: selected });

  const uncomparedIds: Record<UncomparedReason, number[]> = {
    ...unusableIds,
    TEXT_DELETED: listIds(candidates.filter(({ isTextDeleted }) => isTextDeleted)),
    OVER_LIMIT: listIds(withText.slice(MAX_COMPARED_SESSION_COUNT)),
  };
  const uncompared: TypistComparison["uncompared"] = [];
  for (const [reason, ids] of Object.entries(uncomparedIds) as [UncomparedReason, number[]][]) {
    if (ids.length === 0) continue;
    const newestIds = ids.toSorted((first, second) => second - first).slice(0, MAX_LISTED_SESSION_COUNT);
    uncompared.push({ reason, count: ids.length, sessions: await listSessionsByIds(app.db, newestIds) });
  }
  const comparedCount = selected.length - Object.values(unusableIds).flat().length;
  return { groups: await resolveGroups(app, groups), comparedCount, uncompared };
}

/** The sessions of each group whose typist isn't a known member of the course. */
export async function findUnknownTypists(
  app: App,
  actor: Actor,
  courseId: string,
): Promise<{ sessions: SessionRecord[] }[]> {
  const { groups } = await compareTypists(app, actor, courseId);
  return groups
    .filter(({ authorId }) => authorId === null)
    .map(({ ranges }) => ({ sessions: [...new Set(ranges.map(({ session }) => session))] }));
}

function listIds(sessions: readonly ComparableSession[]): number[] {
  return sessions.map(({ id }) => id);
}

/** The comparison takes seconds, so the sessions are read again, and those erased meanwhile are omitted. */
async function resolveGroups({ db }: App, groups: readonly SessionGroup[]): Promise<TypistGroup[]> {
  const sessionIds = groups.flatMap(({ ranges }) => ranges.map(({ sessionId }) => sessionId));
  const sessions = await listSessionsByIds(db, sessionIds);
  return groups
    .map(({ ranges, authorId }) => ({
      authorId,
      ranges: sessions.flatMap((session) =>
        ranges.filter(({ sessionId }) => sessionId === session.id).map((range) => ({ ...range, session })),
      ),
    }))
    .filter(({ ranges }) => ranges.some(({ session }) => session.userId !== ranges[0].session.userId));
}
