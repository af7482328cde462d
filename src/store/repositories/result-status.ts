// Whether stored results still equal a fresh computation. Nothing marks a result as outdated: it stores what it was
// computed from, and these queries compare that with the present data, so no write path can forget to invalidate it.
import { RESULT_VERSION } from "../../engine/decision/parameters.js";
import { COHORT_SIZE, MAX_GALLERY_SIZE } from "../../engine/scoring/parameters.js";
import { type Database, getClient } from "../database/client.js";
import { Prisma } from "../generated/client.js";
import type { SessionSize } from "../records.js";
import type { SessionRecord } from "../records.js";
import { buildReplaySourcesQuery } from "./replay-sources.js";

/** The columns that a result copies from its session. */
const SESSION_STATE_COLUMNS = ["batchCount", "finalTextGiven", "versionNumber", "wasRecordingUnavailable"] as const;
/** The columns that identify the models behind a result, in `Result`, in `EarlierVersion` and in the CTE `inputs`. */
const MODEL_COLUMNS = ["profileId", "engineVersion"] as const;
const INPUT_COLUMNS = [...MODEL_COLUMNS, "comparisonKey"] as const;

/** Bounds the duration of one statement of a scan, for which the embedded database serves nothing else. */
const SESSIONS_PER_PAGE = 200;

type SessionState = Pick<SessionRecord, (typeof SESSION_STATE_COLUMNS)[number]>;

export interface ResultStatus {
  sessionId: number;
  /** The present profile of the session's user. Null if there is none, and for a pass phrase or a guest session. */
  profileId: number | null;
  /**
   * A hash of the other typing that the session would now be compared with: the gallery's profiles and the sources of
   * a replay, or a phrase's enrolled samples. It also covers `isGuest`.
   */
  comparisonKey: string;
  /** True if a version has been handed in, or has received a batch, since the last analysis. */
  hasUnanalyzedTyping: boolean;
  /** True if the current version has a result that equals a fresh computation, or that is final. */
  isResultCurrent: boolean;
  /** The earlier versions whose result is missing or outdated. */
  outdatedVersionNumbers: number[];
  /** True if the engine or the user's own profile has changed, which can move a score further than a classmate can. */
  isModelChanged: boolean;
  /** The stored result's, or 0. */
  reviewPriority: number;
  closedAt: Date | null;
  analyzedAt: Date | null;
  /** Null unless the last analysis failed. */
  isRetryDue: boolean | null;
}

/** Row IDs. An undefined one doesn't restrict the scan. */
export interface ScanScope {
  institutionId?: number;
  userIds?: number[];
}

export function isSameSessionState(first: SessionState, second: SessionState): boolean {
  return SESSION_STATE_COLUMNS.every((column) => first[column] === second[column]);
}

/** True if the results of all the session's versions are current. */
export function isUpToDate({ isResultCurrent, outdatedVersionNumbers }: ResultStatus): boolean {
  return isResultCurrent && outdatedVersionNumbers.length === 0;
}

/** A condition that is true if any of `columns` differs between the rows with these table aliases. */
function buildDiffersCondition(columns: readonly string[], firstAlias: string, secondAlias: string): Prisma.Sql {
  const comparisons = columns.map((column) => `${firstAlias}."${column}" IS DISTINCT FROM ${secondAlias}."${column}"`);
  return Prisma.raw(`(${comparisons.join(" OR ")})`);
}

function buildHash(text: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`encode(sha256(convert_to(${text}, 'UTF8')), 'base64')`;
}

/** For the session `s` and its result `r`. */
const UNANALYZED_TYPING_CONDITION = Prisma.sql`(
  s."closedAt" IS NOT NULL AND s."textDeletedAt" IS NULL AND (
    ${buildDiffersCondition(SESSION_STATE_COLUMNS, "r", "s")}
    OR EXISTS (SELECT FROM "EarlierVersion" WHERE "sessionId" = s.id AND verification IS NULL)
  ))`;

/** A NO_TEXT session that still has its text is included, since its analysis ends with deleting that. */
const ANALYSIS_JOB_CONDITION = Prisma.sql`(${UNANALYZED_TYPING_CONDITION} OR (
  s."storagePolicy" = 'NO_TEXT' AND s."closedAt" IS NOT NULL AND s."textDeletedAt" IS NULL))`;

/**
 * For each course of the CTE `target`, a hash of the profiles that `listCohortProfiles` can select for any of its
 * users. A profile's ID changes with its user's enrollment.
 */
const GALLERY_KEYS_QUERY = Prisma.sql`
  SELECT scope.*, ${buildHash(Prisma.sql`concat(course.ids, '/', institution.ids)`)} AS key
  FROM (SELECT DISTINCT "institutionId", "courseId" FROM target WHERE "profileId" IS NOT NULL) scope,
  LATERAL (
    SELECT string_agg(id::text, ',' ORDER BY id) AS ids, count(*) AS count FROM (
      SELECT id FROM "Membership" JOIN "Profile" USING ("userId") WHERE "courseId" = scope."courseId"
      ORDER BY "userId" LIMIT ${MAX_GALLERY_SIZE + 1}::int
    ) profiles
  ) course,
  LATERAL (
    SELECT string_agg(id::text, ',' ORDER BY id) AS ids FROM (
      SELECT id FROM "Profile" WHERE "institutionId" = scope."institutionId" ORDER BY "userId" LIMIT CASE
        WHEN scope."courseId" IS NULL THEN ${MAX_GALLERY_SIZE + 1}::int
        WHEN course.count <= ${COHORT_SIZE}::int THEN ${COHORT_SIZE + 1}::int
        ELSE 0
      END
    ) profiles
  ) institution`;

/** For each phrase of the CTE `target`, a hash of its enrollments. A secret phrase has only those of its owner. */
const PHRASE_KEYS_QUERY = Prisma.sql`
  SELECT scope.*, (
    SELECT ${buildHash(Prisma.sql`string_agg(concat_ws(':', s.id, e."batchCount", e.supervised), ',' ORDER BY s.id)`)}
    FROM "Session" s JOIN "Enrollment" e ON e."sessionId" = s.id
    WHERE s."institutionId" = scope."institutionId" AND s."phraseId" = scope."phraseId"
      AND s."userId" BETWEEN coalesce(scope."ownerId", 0) AND coalesce(scope."ownerId", 2147483647)
  ) AS key
  FROM (SELECT DISTINCT "institutionId", "phraseId", "ownerId" FROM target WHERE "phraseId" IS NOT NULL) scope`;

/** In no particular order. An erased session is omitted. */
export function loadResultStatuses(db: Database, sessionIds: readonly number[]): Promise<ResultStatus[]> {
  const replaySources = buildReplaySourcesQuery(Prisma.sql`t."userId"`, Prisma.sql`t.id`);
  const comparedTyping = Prisma.sql`concat(t."isGuest", '/', g.key, '/', p.key, '/', (
    SELECT string_agg(concat(id, ':', "batchCount"), ',' ORDER BY id) FROM (${replaySources}) sources
    WHERE t."profileId" IS NOT NULL
  ))`;
  return getClient(db).$queryRaw`
    WITH target AS (
      SELECT s.id, s."institutionId", s."userId", s."courseId", s."phraseId", s."isGuest",
        (SELECT id FROM "Profile" WHERE "userId" = s."userId" AND s."phraseId" IS NULL AND NOT s."isGuest") AS "profileId",
        CASE WHEN s."storagePolicy" = 'SECRET' THEN s."userId" END AS "ownerId"
      FROM "Session" s WHERE s.id = ANY(${sessionIds}::int[])
    ), gallery AS MATERIALIZED (${GALLERY_KEYS_QUERY}), phrase AS MATERIALIZED (${PHRASE_KEYS_QUERY}),
    inputs AS MATERIALIZED (
      SELECT t.id, t."profileId", ${RESULT_VERSION}::text AS "engineVersion", ${buildHash(comparedTyping)} AS "comparisonKey"
      FROM target t
      LEFT JOIN gallery g ON t."profileId" IS NOT NULL AND g."institutionId" = t."institutionId"
        AND g."courseId" IS NOT DISTINCT FROM t."courseId"
      LEFT JOIN phrase p ON p."institutionId" = t."institutionId" AND p."phraseId" = t."phraseId"
        AND p."ownerId" IS NOT DISTINCT FROM t."ownerId"
    )
    SELECT s.id AS "sessionId", i."profileId", i."comparisonKey",
      ${UNANALYZED_TYPING_CONDITION} AS "hasUnanalyzedTyping",
      s."textDeletedAt" IS NOT NULL OR NOT (
        ${buildDiffersCondition(SESSION_STATE_COLUMNS, "r", "s")} OR ${buildDiffersCondition(INPUT_COLUMNS, "r", "i")}
      ) AS "isResultCurrent",
      array(
        SELECT "versionNumber" FROM "EarlierVersion" v
        WHERE "sessionId" = s.id AND ${buildDiffersCondition(INPUT_COLUMNS, "v", "i")} ORDER BY 1
      ) AS "outdatedVersionNumbers",
      ${buildDiffersCondition(MODEL_COLUMNS, "r", "i")} AS "isModelChanged",
      coalesce(r.concern, 0) AS "reviewPriority", s."closedAt", r."analyzedAt", f."retryAt" <= now() AS "isRetryDue"
    FROM inputs i JOIN "Session" s USING (id) LEFT JOIN "Result" r ON r."sessionId" = s.id
    LEFT JOIN "SessionFailure" f ON f."sessionId" = s.id AND f.task = 'ANALYSIS'`;
}

/** Null if the session has been erased. */
export async function findResultStatus(db: Database, sessionId: number): Promise<ResultStatus | null> {
  return (await loadResultStatuses(db, [sessionId])).at(0) ?? null;
}

/** Yields the status of every closed session in `scope` that still has its text, a page at a time, oldest first. */
export async function* scanResultStatuses(db: Database, scope: ScanScope): AsyncGenerator<ResultStatus[]> {
  const { institutionId, userIds } = scope;
  const where = { institutionId, userId: userIds && { in: userIds }, closedAt: { not: null }, textDeletedAt: null };
  for (let lastId = 0; ;) {
    const page = await getClient(db).session.findMany({
      where: { ...where, id: { gt: lastId } },
      select: { id: true },
      orderBy: { id: "asc" },
      take: SESSIONS_PER_PAGE,
    });
    const ids = page.map(({ id }) => id);
    if (ids.length > 0) yield (await loadResultStatuses(db, ids)).sort((a, b) => a.sessionId - b.sessionId);
    if (ids.length < SESSIONS_PER_PAGE) return;
    lastId = ids[ids.length - 1];
  }
}

/** The sessions that the user's `analyze` job handles, oldest first. */
export function listSessionsNeedingAnalysis(db: Database, userId: number): Promise<SessionSize[]> {
  return getClient(db).$queryRaw`
    SELECT s.id, s."eventCount", s."byteCount" FROM "Session" s LEFT JOIN "Result" r ON r."sessionId" = s.id
    WHERE s."userId" = ${userId} AND ${ANALYSIS_JOB_CONDITION} ORDER BY s.id`;
}

/** The users for whom `listSessionsNeedingAnalysis` is not empty. */
export function listUsersNeedingAnalysis(db: Database): Promise<{ userId: number }[]> {
  return getClient(db).$queryRaw`
    SELECT DISTINCT s."userId" FROM "Session" s LEFT JOIN "Result" r ON r."sessionId" = s.id
    WHERE ${ANALYSIS_JOB_CONDITION}`;
}
