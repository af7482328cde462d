import { group } from "d3-array";
import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import { Prisma } from "../generated/client.js";
import type { NoticeRecord } from "../records.js";
import { buildUserIdCondition } from "./pseudonyms.js";

export type ConsentState = "GIVEN" | "WITHDRAWN" | "NONE";

export interface ConsentStatus {
  /** The institution's current notice. */
  notice: NoticeRecord | null;
  /** Consent to an earlier version of the notice is NONE. A withdrawal applies to every version. */
  state: ConsentState;
  mayRecord: boolean;
}

/** A user in one course, both by external ID. With a null `courseId`, only institution-wide decisions are meant. */
export interface ConsentSubject {
  institutionId: number;
  userId: string;
  courseId: string | null;
}

export interface ConsentDecision extends ConsentSubject {
  given: boolean;
  noticeVersion: number;
}

type ConsentRow = Omit<ConsentStatus, "notice"> & (NoticeRecord | Record<keyof NoticeRecord, null>);

/** The consent status that applied from `since` until the next change. */
export interface ConsentChange extends Omit<ConsentStatus, "notice"> {
  /** Null for the status before any decision or notice. */
  since: Date | null;
}

/**
 * The consent rule: a user may be recorded unless they have withdrawn consent, or the current notice's lawful basis is
 * CONSENT and they haven't consented to that version. Of the decisions that meet `scopeCondition`, the latest applies.
 * The query returns exactly one `ConsentRow`, for the time `at`.
 */
function buildConsentAtQuery(
  institutionId: Prisma.Sql,
  externalUserId: Prisma.Sql,
  scopeCondition: Prisma.Sql,
  at: Prisma.Sql,
): Prisma.Sql {
  return Prisma.sql`
    SELECT notice.*,
      CASE WHEN NOT given THEN 'WITHDRAWN' WHEN "noticeVersion" = coalesce(version, 0) THEN 'GIVEN' ELSE 'NONE' END AS state,
      given IS NOT FALSE AND ("lawfulBasis" IS DISTINCT FROM 'CONSENT' OR "noticeVersion" = version) IS TRUE AS "mayRecord"
    FROM (SELECT) single_row
    LEFT JOIN (
      SELECT given, "noticeVersion" FROM "Consent"
      WHERE "institutionId" = ${institutionId} AND ${buildUserIdCondition(institutionId, externalUserId)}
        AND ${scopeCondition} AND "decidedAt" <= ${at}
      ORDER BY "decidedAt" DESC, id DESC LIMIT 1
    ) consent ON true
    LEFT JOIN (
      SELECT "institutionId", version, text, "lawfulBasis", "publishedAt" FROM "Notice"
      WHERE "institutionId" = ${institutionId} AND "publishedAt" <= ${at} ORDER BY version DESC LIMIT 1
    ) notice ON true`;
}

/** Selects the decisions that apply in a course: its own and the institution-wide ones. */
function buildScopeCondition(externalCourseId: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`("Consent"."courseId" IS NULL OR "Consent"."courseId" = ${externalCourseId})`;
}

/** The external ID of the course of the session with the alias `s`. */
const SESSION_COURSE_ID = Prisma.sql`(SELECT "externalId" FROM "Course" WHERE id = s."courseId")`;

/**
 * The present `ConsentRow`, by default in the course of the session with the alias `s`. It is an SQL fragment so that
 * `appendBatch` can apply it in its single statement.
 */
export function buildConsentQuery(
  institutionId: number,
  externalUserId: string,
  scopeCondition = buildScopeCondition(SESSION_COURSE_ID),
): Prisma.Sql {
  const at = Prisma.sql`'infinity'`;
  return buildConsentAtQuery(Prisma.sql`${institutionId}`, Prisma.sql`${externalUserId}`, scopeCondition, at);
}

/** The user need not exist. With `onlyCourseDecisions`, institution-wide decisions are ignored. */
export async function loadConsent(
  db: Database,
  { institutionId, userId, courseId }: ConsentSubject,
  { onlyCourseDecisions = false } = {},
): Promise<ConsentStatus> {
  const scopeCondition = onlyCourseDecisions
    ? Prisma.sql`"courseId" = ${courseId}::text`
    : buildScopeCondition(Prisma.sql`${courseId}::text`);
  const query = buildConsentQuery(institutionId, userId, scopeCondition);
  const [{ state, mayRecord, ...notice }] = await getClient(db).$queryRaw<ConsentRow[]>(query);
  return { notice: notice.version === null ? null : notice, state, mayRecord };
}

/** Returns the present state of each of `userIds` in the course, in the same order. */
export async function loadConsentStates(
  db: Database,
  institutionId: number,
  courseId: string,
  userIds: readonly string[],
): Promise<ConsentState[]> {
  const scopeCondition = buildScopeCondition(Prisma.sql`${courseId}::text`);
  const statusQuery = buildConsentAtQuery(
    Prisma.sql`${institutionId}`,
    Prisma.sql`member.id`,
    scopeCondition,
    Prisma.sql`'infinity'`,
  );
  const rows = await getClient(db).$queryRaw<{ state: ConsentState }[]>`
    SELECT status.state FROM unnest(${userIds}::text[]) WITH ORDINALITY AS member(id, ordinal), LATERAL (${statusQuery}) status
    ORDER BY member.ordinal`;
  return rows.map(({ state }) => state);
}

/**
 * Appends to the user's history. `decidedAt` is from the database's clock, as `Batch.receivedAt` is, and is later than
 * the user's previous decision even if that clock was set back.
 */
export async function insertConsentDecision(db: Database, decision: ConsentDecision): Promise<void> {
  const { institutionId, userId, courseId, given, noticeVersion } = decision;
  const userCondition = buildUserIdCondition(Prisma.sql`${institutionId}`, Prisma.sql`${userId}`);
  await getClient(db).$executeRaw`
    INSERT INTO "Consent" ("institutionId", "userId", "courseId", given, "noticeVersion", "decidedAt")
    SELECT ${institutionId}::int, ${userId}::text, ${courseId}::text, ${given}::boolean, ${noticeVersion}::int,
      greatest(now(), max("decidedAt") + interval '1 millisecond')
    FROM "Consent" WHERE "institutionId" = ${institutionId} AND ${userCondition}`;
}

/**
 * Returns, by each session's row ID, its user's status in its course: initially, and after each decision and each notice,
 * oldest first.
 */
export async function loadConsentHistories(
  db: Database,
  sessionIds: readonly number[],
): Promise<Map<number, ConsentChange[]>> {
  const scopeCondition = buildScopeCondition(SESSION_COURSE_ID);
  const userCondition = buildUserIdCondition(Prisma.sql`u."institutionId"`, Prisma.sql`u."externalId"`);
  const statusQuery = buildConsentAtQuery(
    Prisma.sql`u."institutionId"`,
    Prisma.sql`u."externalId"`,
    scopeCondition,
    Prisma.sql`change.since`,
  );
  const rows = await getClient(db).$queryRaw<(ConsentChange & { sessionId: number })[]>`${PREPARED}
    SELECT s.id AS "sessionId", change.since, status.state, status."mayRecord"
    FROM "Session" s JOIN "User" u ON u.id = s."userId", LATERAL (
      SELECT "decidedAt" AS since FROM "Consent"
      WHERE "institutionId" = u."institutionId" AND ${userCondition} AND ${scopeCondition}
      UNION SELECT "publishedAt" FROM "Notice" WHERE "institutionId" = u."institutionId"
      UNION SELECT NULL
    ) change, LATERAL (${statusQuery}) status
    WHERE s.id = ANY(${sessionIds}::int[]) ORDER BY change.since NULLS FIRST`;
  return group(rows, ({ sessionId }) => sessionId);
}

/** Deletes the user's history, except the withdrawals that are in force: without them, the next batch would be stored. */
export async function deleteConsentHistory(db: Database, institutionId: number, userId: string): Promise<void> {
  await getClient(db).$executeRaw`
    DELETE FROM "Consent" decision WHERE "institutionId" = ${institutionId} AND "userId" = ${userId} AND (given OR EXISTS (
      SELECT FROM "Consent"
      WHERE "institutionId" = decision."institutionId" AND "userId" = decision."userId"
        AND ${buildScopeCondition(Prisma.sql`decision."courseId"`)} AND ("decidedAt", id) > (decision."decidedAt", decision.id)
    ))`;
}
