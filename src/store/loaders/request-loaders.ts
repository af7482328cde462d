import { group } from "d3-array";
import DataLoader from "dataloader";
import type { Actor } from "../../common/actor.js";
import { type Database, getClient } from "../database/client.js";
import {
  type CourseFilter,
  buildCoursePageQuery,
  buildSessionPageQuery,
  type SessionPageRequest,
  type UserFilter,
  buildUserPageQuery,
} from "../repositories/lists.js";
import { createPageLoader, createRowLoader, NO_CACHE } from "./loader-factories.js";
import { fetchCoursePages, fetchSessionPages, fetchUserPages } from "./nested-lists.js";
import type { Prisma } from "../generated/client.js";
import { type SessionRecord, STREAM_OUTLINE } from "../records.js";
import { loadFinalTexts } from "../repositories/final-texts.js";
import type { PageRequest } from "../repositories/pagination.js";
import { loadResultStatuses } from "../repositories/result-status.js";
import { detectDrafts } from "../repositories/submissions.js";
import {
  buildVisibleCoursesFilter,
  buildVisibleSessionsFilter,
  buildVisibleUsersFilter,
} from "../repositories/visibility.js";

/** The batched reads of one request. Unless it says otherwise, each returns only rows that are visible to `actor`. */
export class RequestLoaders {
  constructor(
    private readonly db: Database,
    private readonly actor: Actor,
  ) {}

  readonly user = createRowLoader("id", (id) =>
    getClient(this.db).user.findMany({ where: { id, AND: buildVisibleUsersFilter(this.actor) } }),
  );

  /** The user of a visible session, who may not be visible. The caller must reveal only their external ID. */
  readonly sessionUser = createRowLoader("id", (id) => getClient(this.db).user.findMany({ where: { id } }));

  /** The keys are sessions that are visible. */
  readonly isDraft = new DataLoader((sessions: readonly SessionRecord[]) => detectDrafts(this.db, sessions), NO_CACHE);

  readonly course = createRowLoader("id", (id) =>
    getClient(this.db).course.findMany({ where: { id, AND: buildVisibleCoursesFilter(this.actor) } }),
  );

  readonly profile = createRowLoader("userId", (userId) =>
    getClient(this.db).profile.findMany({
      where: { userId, user: buildVisibleUsersFilter(this.actor) },
      select: { id: true, userId: true },
    }),
  );

  readonly session = createRowLoader("id", (id) =>
    getClient(this.db).session.findMany({ where: { id, AND: buildVisibleSessionsFilter(this.actor) } }),
  );

  readonly result = createRowLoader("sessionId", (sessionId) =>
    getClient(this.db).result.findMany({ where: { sessionId, session: buildVisibleSessionsFilter(this.actor) } }),
  );

  /** The caller must have checked that the session is visible. */
  readonly resultStatus = createRowLoader("sessionId", (sessionId) => loadResultStatuses(this.db, sessionId.in));

  /** Oldest first. */
  readonly reviews = this.createSessionRowsLoader((where) =>
    getClient(this.db).review.findMany({ where, orderBy: { number: "asc" } }),
  );

  /** Oldest first. */
  readonly replies = this.createSessionRowsLoader((where) =>
    getClient(this.db).reply.findMany({ where, orderBy: { number: "asc" } }),
  );

  readonly enrollment = createRowLoader("sessionId", (sessionId) =>
    getClient(this.db).enrollment.findMany({ where: { sessionId, session: buildVisibleSessionsFilter(this.actor) } }),
  );

  /** The caller must have checked that the session is visible. */
  readonly finalText = new DataLoader(
    (sessions: readonly SessionRecord[]) => loadFinalTexts(this.db, sessions),
    NO_CACHE,
  );

  /** Oldest first. */
  readonly earlierVersions = this.createSessionRowsLoader((where) =>
    getClient(this.db).earlierVersion.findMany({ where, orderBy: { versionNumber: "asc" } }),
  );

  readonly streamOutlines = this.createSessionRowsLoader((where) =>
    getClient(this.db).stream.findMany({ where, ...STREAM_OUTLINE }),
  );

  readonly loadUserSessions = createPageLoader((ids, request: SessionPageRequest) =>
    fetchSessionPages(this.db, "user", ids, buildSessionPageQuery(this.actor, request)),
  );

  readonly loadCourseSessions = createPageLoader((ids, request: SessionPageRequest) =>
    fetchSessionPages(this.db, "course", ids, buildSessionPageQuery(this.actor, request)),
  );

  readonly loadCourseUsers = createPageLoader((ids, request: PageRequest<UserFilter>) =>
    fetchUserPages(this.db, ids, buildUserPageQuery(this.actor, request)),
  );

  readonly loadUserCourses = createPageLoader((ids, request: PageRequest<CourseFilter>) =>
    fetchCoursePages(this.db, ids, buildCoursePageQuery(this.actor, request)),
  );

  /** Creates a loader of the rows that belong to a visible session, by its row ID. */
  private createSessionRowsLoader<Row extends { sessionId: number }>(
    fetchRows: (where: { sessionId: { in: number[] }; session: Prisma.SessionWhereInput }) => Promise<Row[]>,
  ): DataLoader<number, Row[]> {
    return new DataLoader(async (ids) => {
      const rows = await fetchRows({ sessionId: { in: [...ids] }, session: buildVisibleSessionsFilter(this.actor) });
      const rowsBySessionId = group(rows, ({ sessionId }) => sessionId);
      return ids.map((id) => rowsBySessionId.get(id) ?? []);
    }, NO_CACHE);
  }
}
