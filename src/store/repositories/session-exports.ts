// Queries for `keywitness export` and the evaluation of stored sessions.
import type { Actor } from "../../common/actor.js";
import { type Database, getClient } from "../database/client.js";
import type { Prisma } from "../generated/client.js";
import type { EnrollmentRecord, ResultRecord, SessionRecord } from "../records.js";
import { buildVisibleSessionsFilter } from "./visibility.js";

const SESSIONS_PER_PAGE = 200;

/** Row IDs. An undefined one doesn't restrict the selection. */
export interface SessionSelection {
  courseId?: number;
  userId?: number;
  sessionId?: number;
}

export interface ExportedSession extends SessionRecord {
  /** The keys are the first three columns of every export. */
  externalIds: { session: string; user: string; course?: string };
}

export interface SessionWithOutcome extends SessionRecord {
  result: ResultRecord | null;
  enrollment: EnrollmentRecord | null;
}

export interface CorpusEnrollment {
  sessionId: number;
  /** The number of batches that the session had when it was enrolled. */
  batchCount: number;
  userExternalId: string;
}

function buildSelectionFilter(
  actor: Actor,
  { courseId, userId, sessionId }: SessionSelection,
): Prisma.SessionWhereInput {
  return { AND: [buildVisibleSessionsFilter(actor), { courseId, userId, id: sessionId }] };
}

export async function countSelectedSessions(db: Database, actor: Actor, selection: SessionSelection): Promise<number> {
  return getClient(db).session.count({ where: buildSelectionFilter(actor, selection) });
}

/** Yields the selected sessions that are visible to `actor`, oldest first, reading a page at a time. */
export async function* iterateSelectedSessions(
  db: Database,
  actor: Actor,
  selection: SessionSelection,
): AsyncGenerator<ExportedSession> {
  let lastId = 0;
  for (;;) {
    const page = await getClient(db).session.findMany({
      where: { AND: [buildSelectionFilter(actor, selection), { id: { gt: lastId } }] },
      include: { user: { select: { externalId: true } }, course: { select: { externalId: true } } },
      orderBy: { id: "asc" },
      take: SESSIONS_PER_PAGE,
    });
    if (page.length === 0) return;
    for (const { user, course, ...session } of page) {
      lastId = session.id;
      yield {
        ...session,
        externalIds: { session: session.externalId, user: user.externalId, course: course?.externalId },
      };
    }
  }
}

export async function findSessionWithOutcome(db: Database, id: number): Promise<SessionWithOutcome | null> {
  return getClient(db).session.findUnique({ where: { id }, include: { result: true, enrollment: true } });
}

/** Lists the enrolled sessions that are visible to `actor` and still have their text, oldest first. */
export async function listCorpusEnrollments(db: Database, actor: Actor): Promise<CorpusEnrollment[]> {
  const enrollments = await getClient(db).enrollment.findMany({
    where: { session: { ...buildVisibleSessionsFilter(actor), textDeletedAt: null } },
    select: { sessionId: true, batchCount: true, session: { select: { user: { select: { externalId: true } } } } },
    orderBy: { sessionId: "asc" },
  });
  return enrollments.map(({ session, ...enrollment }) => ({ ...enrollment, userExternalId: session.user.externalId }));
}
