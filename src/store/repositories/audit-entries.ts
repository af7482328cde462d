import type { Actor } from "../../common/actor.js";
import { parseIdCursor } from "../../common/validation.js";
import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import { Prisma } from "../generated/client.js";
import type { AuditRecord } from "../records.js";
import { buildPageQuery, type Page, type PageRequest, runPageQuery } from "./pagination.js";
import { buildErasedPseudonymQuery, isPersonId } from "./pseudonyms.js";

export type AuditAction = AuditRecord["action"];

/** What an audit entry is about, by external IDs. */
export interface AuditSubject {
  userId?: string | null;
  sessionId?: string | null;
  courseId?: string | null;
  /** Written by the server. It must never contain text from a user. */
  detail?: string;
}

export type AuditFilter = Omit<AuditSubject, "detail"> & { actorId?: string | null; action?: AuditAction | null };

export type AuditActor = Pick<Actor, "institutionId" | "id" | "name">;

/** Inserts an entry for each row of `subjectsQuery`, whose columns are the fields of `AuditSubject`. */
async function insertEntries(
  db: Database,
  actor: AuditActor,
  action: AuditAction,
  subjectsQuery: Prisma.Sql,
): Promise<void> {
  const { institutionId, id, name } = actor;
  const personId = Prisma.sql`${isPersonId(id) ? id : null}::text`;
  await getClient(db).$executeRaw`${PREPARED}
    WITH actor AS MATERIALIZED (SELECT ${buildErasedPseudonymQuery(institutionId, personId)} AS pseudonym),
    subjects AS MATERIALIZED (
      SELECT given.*, ${buildErasedPseudonymQuery(institutionId, Prisma.sql`given."userId"`)} AS pseudonym
      FROM (${subjectsQuery}) given("userId", "sessionId", "courseId", detail))
    INSERT INTO "AuditEntry" ("institutionId", "actorId", "actorName", action, "userId", "sessionId", "courseId", detail)
    SELECT ${institutionId}, coalesce(actor.pseudonym, ${id}), coalesce(actor.pseudonym, ${name}), ${action}::"AuditAction",
      coalesce(subjects.pseudonym, "userId"),
      CASE WHEN subjects.pseudonym IS NULL THEN "sessionId" ELSE pseudonymize_id(${institutionId}, "sessionId") END,
      "courseId", detail
    FROM actor, subjects`;
}

export function insertAuditEntries(
  db: Database,
  actor: AuditActor,
  action: AuditAction,
  subjects: readonly AuditSubject[],
): Promise<void> {
  const columns = (["userId", "sessionId", "courseId", "detail"] as const).map(
    (field) => Prisma.sql`${subjects.map((subject) => subject[field] ?? null)}::text[]`,
  );
  return insertEntries(db, actor, action, Prisma.sql`SELECT * FROM unnest(${Prisma.join(columns)})`);
}

/** Inserts an entry for each session, with the external IDs of its user and course. */
export function insertSessionAuditEntries(
  db: Database,
  actor: AuditActor,
  action: AuditAction,
  sessionIds: readonly number[],
): Promise<void> {
  const subjectsQuery = Prisma.sql`
    SELECT (SELECT "externalId" FROM "User" WHERE id = s."userId"), s."externalId",
      (SELECT "externalId" FROM "Course" WHERE id = s."courseId"), NULL::text
    FROM "Session" s WHERE s.id = ANY(${sessionIds}::int[])`;
  return insertEntries(db, actor, action, subjectsQuery);
}

/** Returns the newest entries first. */
export async function listAuditEntries(
  db: Database,
  institutionId: number,
  { first, after, filter }: PageRequest<AuditFilter>,
): Promise<Page<AuditRecord>> {
  const filterCondition = Object.fromEntries(Object.entries(filter ?? {}).filter(([, value]) => value !== null));
  const query = buildPageQuery<AuditRecord, Prisma.AuditEntryWhereInput, { id: "desc" }>(first, {
    conditions: [filterCondition, { institutionId }],
    cursorConditions: after ? [{ id: { lt: parseIdCursor(after) } }] : [],
    orderBy: { id: "desc" },
    getCursor: ({ id }) => String(id),
  });
  return runPageQuery(getClient(db).auditEntry, query);
}
