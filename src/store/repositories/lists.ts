// The filtered, paginated lists of users, courses and sessions.
import { z } from "zod";
import type { Actor } from "../../common/actor.js";
import { INVALID_CURSOR_MESSAGE, parseOrThrow } from "../../common/validation.js";
import { REVIEW_PRIORITY } from "../../engine/decision/parameters.js";
import type { Finding } from "../../engine/decision/reasons.js";
import { type Database, getClient } from "../database/client.js";
import type { Prisma, Verdict } from "../generated/client.js";
import type { CourseRecord, SessionRecord, UserRecord } from "../records.js";
import {
  buildOptionalCondition,
  buildPageQuery,
  type Page,
  type PageQuery,
  type PageRequest,
  runPageQuery,
} from "./pagination.js";
import { FLAGGED_VERSION_FILTER } from "./versions.js";
import { buildVisibleCoursesFilter, buildVisibleSessionsFilter, buildVisibleUsersFilter } from "./visibility.js";

export interface SearchFilter {
  search?: string | null;
  /** `search` as `foldSearchText` returns it, for comparison with names and titles. */
  foldedSearch?: string;
}

export type CourseFilter = SearchFilter;

export interface UserFilter extends SearchFilter {
  courseId?: string | null;
  hasProfile?: boolean | null;
}

export interface SessionFilter extends SearchFilter {
  ids?: string[] | null;
  courseId?: string | null;
  userId?: string | null;
  closed?: boolean | null;
  enrolled?: boolean | null;
  createdAfter?: Date | null;
  createdBefore?: Date | null;
  verdicts?: Verdict[] | null;
  findings?: Finding[] | null;
  hasFlaggedEarlierVersion?: boolean | null;
  needsALook?: boolean | null;
  reviewed?: boolean | null;
}

export type SessionOrder = "NEWEST_FIRST" | "ATTENTION_FIRST";
export type SessionPageRequest = PageRequest<SessionFilter> & { order?: SessionOrder };

type SessionOrderBy = Prisma.SessionOrderByWithRelationInput[];
export type UserPageQuery = PageQuery<UserRecord, Prisma.UserWhereInput, { externalId: "asc" }>;
export type CoursePageQuery = PageQuery<CourseRecord, Prisma.CourseWhereInput, { externalId: "asc" }>;
export type SessionPageQuery = PageQuery<SessionRecord, Prisma.SessionWhereInput, SessionOrderBy>;

/** A session's cursor is `<pendingReviewPriority>.<id>`. */
const sessionCursorSchema = z.string().regex(/^\d\.\d{1,9}$/, INVALID_CURSOR_MESSAGE);

/** Matches `text` literally and in any case. Prisma doesn't escape the wildcards of LIKE. */
function buildSubstringFilter(text: string): Prisma.StringFilter {
  return { contains: text.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" };
}

/** Applies the SQL function that also folds the stored names and titles. */
export async function foldSearchText(db: Database, text: string): Promise<string> {
  const [{ folded }] = await getClient(db).$queryRaw<{ folded: string }[]>`SELECT fold_search_text(${text}) AS folded`;
  return folded;
}

function buildIdOrNameConditions(
  filter?: SearchFilter | null,
): { OR: { externalId?: Prisma.StringFilter; foldedName?: Prisma.StringFilter }[] }[] {
  return buildOptionalCondition(filter?.search, (search) => ({
    OR: [
      { externalId: buildSubstringFilter(search) },
      { foldedName: buildSubstringFilter(filter?.foldedSearch ?? search) },
    ],
  }));
}

function buildRelationFilter(isPresent: boolean): { isNot: null } | { is: null } {
  return isPresent ? { isNot: null } : { is: null };
}

export function buildUserPageQuery(actor: Actor, { first, after, filter }: PageRequest<UserFilter>): UserPageQuery {
  return buildPageQuery<UserRecord, Prisma.UserWhereInput, { externalId: "asc" }>(first, {
    conditions: [
      buildVisibleUsersFilter(actor),
      ...buildIdOrNameConditions(filter),
      ...buildOptionalCondition(filter?.courseId, (externalId) => ({
        memberships: { some: { course: { AND: [buildVisibleCoursesFilter(actor), { externalId }] } } },
      })),
      ...buildOptionalCondition(filter?.hasProfile, (hasProfile) => ({ profile: buildRelationFilter(hasProfile) })),
    ],
    cursorConditions: buildOptionalCondition(after, (cursor) => ({ externalId: { gt: cursor } })),
    orderBy: { externalId: "asc" },
    getCursor: (user) => user.externalId,
  });
}

export function buildCoursePageQuery(
  actor: Actor,
  { first, after, filter }: PageRequest<CourseFilter>,
): CoursePageQuery {
  return buildPageQuery<CourseRecord, Prisma.CourseWhereInput, { externalId: "asc" }>(first, {
    conditions: [buildVisibleCoursesFilter(actor), ...buildIdOrNameConditions(filter)],
    cursorConditions: buildOptionalCondition(after, (cursor) => ({ externalId: { gt: cursor } })),
    orderBy: { externalId: "asc" },
    getCursor: (course) => course.externalId,
  });
}

function buildSessionConditions(actor: Actor, filter: SessionFilter): Prisma.SessionWhereInput[] {
  return [
    ...buildOptionalCondition(filter.search, (search) => ({
      OR: [
        { externalId: buildSubstringFilter(search) },
        { foldedTitle: buildSubstringFilter(filter.foldedSearch ?? search) },
        { user: { externalId: buildSubstringFilter(search) } },
        // The user of a guest session is not visible to its course, so their name must not match.
        {
          user: {
            foldedName: buildSubstringFilter(filter.foldedSearch ?? search),
            AND: buildVisibleUsersFilter(actor),
          },
        },
      ],
    })),
    ...buildOptionalCondition(filter.ids, (ids) => ({ externalId: { in: ids } })),
    ...buildOptionalCondition(filter.courseId, (externalId) => ({ course: { externalId } })),
    ...buildOptionalCondition(filter.userId, (externalId) => ({ user: { externalId } })),
    ...buildOptionalCondition(filter.closed, (isClosed) => ({ closedAt: isClosed ? { not: null } : null })),
    ...buildOptionalCondition(filter.enrolled, (isEnrolled) => ({ enrollment: buildRelationFilter(isEnrolled) })),
    ...buildOptionalCondition(filter.createdAfter, (date) => ({ createdAt: { gte: date } })),
    ...buildOptionalCondition(filter.createdBefore, (date) => ({ createdAt: { lt: date } })),
    ...buildOptionalCondition(filter.verdicts, (verdicts) => ({ result: { verdict: { in: verdicts } } })),
    ...buildOptionalCondition(filter.findings, (findings) => ({ result: { finding: { in: findings } } })),
    ...buildOptionalCondition(filter.hasFlaggedEarlierVersion, (isFlagged) => ({
      earlierVersions: isFlagged ? { some: FLAGGED_VERSION_FILTER } : { none: FLAGGED_VERSION_FILTER },
    })),
    ...buildOptionalCondition(filter.needsALook, (needsReview) => ({
      pendingReviewPriority: needsReview ? { gte: REVIEW_PRIORITY.NEEDS_A_LOOK } : { lt: REVIEW_PRIORITY.NEEDS_A_LOOK },
    })),
    ...buildOptionalCondition(filter.reviewed, (hasDecision) => ({ hasDecision })),
  ];
}

function buildSessionCursorCondition(cursor: string, isByAttention: boolean): Prisma.SessionWhereInput {
  const [pendingReviewPriority, id] = parseOrThrow(sessionCursorSchema, cursor, "`after`").split(".").map(Number);
  return isByAttention
    ? { OR: [{ pendingReviewPriority: { lt: pendingReviewPriority } }, { pendingReviewPriority, id: { lt: id } }] }
    : { id: { lt: id } };
}

export function buildSessionPageQuery(
  actor: Actor,
  { first, after, filter, order }: SessionPageRequest,
): SessionPageQuery {
  const isByAttention = order === "ATTENTION_FIRST";
  return buildPageQuery<SessionRecord, Prisma.SessionWhereInput, SessionOrderBy>(first, {
    conditions: [buildVisibleSessionsFilter(actor), ...buildSessionConditions(actor, filter ?? {})],
    cursorConditions: buildOptionalCondition(after, (cursor) => buildSessionCursorCondition(cursor, isByAttention)),
    orderBy: isByAttention ? [{ pendingReviewPriority: "desc" }, { id: "desc" }] : [{ id: "desc" }],
    getCursor: ({ pendingReviewPriority, id }) => `${isByAttention ? pendingReviewPriority : 0}.${id}`,
  });
}

export async function listUsers(
  db: Database,
  actor: Actor,
  request: PageRequest<UserFilter>,
): Promise<Page<UserRecord>> {
  return runPageQuery(getClient(db).user, buildUserPageQuery(actor, request));
}

export async function listCourses(
  db: Database,
  actor: Actor,
  request: PageRequest<CourseFilter>,
): Promise<Page<CourseRecord>> {
  return runPageQuery(getClient(db).course, buildCoursePageQuery(actor, request));
}

export async function listSessions(
  db: Database,
  actor: Actor,
  request: SessionPageRequest,
): Promise<Page<SessionRecord>> {
  return runPageQuery(getClient(db).session, buildSessionPageQuery(actor, request));
}
