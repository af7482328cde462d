import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import { Prisma } from "../generated/client.js";
import type { SessionExtent } from "./batches.js";

/** Identifies one version of a user's profile: `id` changes whenever the user's enrollment does. */
export interface ProfileRef {
  id: number;
  userId: number;
}

export interface StoredProfile extends ProfileRef {
  /** The sessions that `model` was fitted on. */
  sessionIds: number[];
  model: Uint8Array | null;
  unsupervised: boolean;
}

/** The profiles to search: those of a course's members, or of the whole institution if `courseId` is null. */
export interface GalleryScope {
  institutionId: number;
  courseId: number | null;
}

export interface CohortSize {
  minCount: number;
  maxCount: number;
}

export interface EnrolledSession extends SessionExtent {
  eventCount: number;
  supervised: boolean;
}

/** Alternating `id` and `userId`. Copying 1,000 objects to a thread takes about 1 ms; this takes almost none. */
export type PackedProfileRefs = Int32Array;

export function packProfileRefs(profiles: readonly ProfileRef[]): PackedProfileRefs {
  const packed = new Int32Array(2 * profiles.length);
  profiles.forEach(({ id, userId }, index) => {
    packed[2 * index] = id;
    packed[2 * index + 1] = userId;
  });
  return packed;
}

export function unpackProfileRefs(packed: PackedProfileRefs): ProfileRef[] {
  const profiles: ProfileRef[] = [];
  for (let offset = 0; offset < packed.length; offset += 2) {
    profiles.push({ id: packed[offset], userId: packed[offset + 1] });
  }
  return profiles;
}

export function findProfile(db: Database, userId: number): Promise<ProfileRef | null> {
  return getClient(db).profile.findUnique({ where: { userId }, select: { id: true, userId: true } });
}

/** Returns up to `limit` profiles, in ascending `userId`. */
export async function listProfiles(
  db: Database,
  { institutionId, courseId }: GalleryScope,
  limit: number | null = null,
): Promise<ProfileRef[]> {
  const profilesQuery =
    courseId === null
      ? Prisma.sql`SELECT id, "userId" FROM "Profile" WHERE "institutionId" = ${institutionId} ORDER BY "userId"`
      : Prisma.sql`SELECT id, "userId" FROM "Membership" JOIN "Profile" USING ("userId") WHERE "courseId" = ${courseId} ORDER BY "userId"`;
  // The driver reads one aggregated row much faster than 1,000 separate rows.
  const [{ ids, userIds }] = await getClient(db).$queryRaw<Record<"ids" | "userIds", string | null>[]>`${PREPARED}
    SELECT array_agg(id)::text AS ids, array_agg("userId")::text AS "userIds" FROM (${profilesQuery} LIMIT ${limit}::int) profiles`;
  const parsedUserIds = parseIntegerArray(userIds);
  return parseIntegerArray(ids).map((id, index) => ({ id, userId: parsedUserIds[index] }));
}

/** Parses an array literal such as `{1,2}`. The driver's general parser would add about 0.4 ms to a query. */
function parseIntegerArray(literal: string | null): number[] {
  return literal === null ? [] : JSON.parse(`[${literal.slice(1, -1)}]`);
}

/**
 * Returns up to `maxCount` profiles in `scope`, excluding the user's own. If a course has fewer than `minCount`, other
 * profiles of the institution are added, up to that count.
 */
export async function listCohortProfiles(
  db: Database,
  scope: GalleryScope,
  userId: number,
  { minCount, maxCount }: CohortSize,
): Promise<ProfileRef[]> {
  const isOtherUser = (profile: ProfileRef): boolean => profile.userId !== userId;
  const cohort = (await listProfiles(db, scope, maxCount + 1)).filter(isOtherUser).slice(0, maxCount);
  if (cohort.length >= minCount || scope.courseId === null) return cohort;
  const institutionProfiles = (await listProfiles(db, { ...scope, courseId: null }, minCount + 1)).filter(isOtherUser);
  const isOutsideCohort = (profile: ProfileRef): boolean => !cohort.some((member) => member.userId === profile.userId);
  return [...cohort, ...institutionProfiles.filter(isOutsideCohort)].slice(0, minCount);
}

/** Returns those of `profiles` whose model was fitted by `engineVersion`. */
export function loadStoredProfiles(
  db: Database,
  profiles: readonly ProfileRef[],
  engineVersion: string,
): Promise<StoredProfile[]> {
  return getClient(db).$queryRaw`${PREPARED}
    SELECT id, "userId", "sessionIds", model, unsupervised FROM "Profile"
    WHERE id = ANY(${profiles.map(({ id }) => id)}::int[]) AND "engineVersion" = ${engineVersion}`;
}

/** Does nothing if the profile `id` has been replaced since it was read. */
export async function saveProfileModel(
  db: Database,
  id: number,
  fit: { engineVersion: string; model: Uint8Array<ArrayBuffer> | null; sessionIds: number[]; unsupervised: boolean },
): Promise<void> {
  await getClient(db).profile.updateMany({ where: { id }, data: fit });
}

/**
 * Replaces the user's profile by an unfitted one with a new ID, which invalidates every cached model. Only deletes it
 * if the user has no enrolled free-text session. The user must be locked.
 */
export async function replaceProfile(transaction: Database, userId: number): Promise<void> {
  await getClient(transaction).$executeRaw`DELETE FROM "Profile" WHERE "userId" = ${userId}`;
  await getClient(transaction).$executeRaw`
    INSERT INTO "Profile" ("institutionId", "userId", "sessionIds")
    SELECT s."institutionId", s."userId", '{}' FROM "Session" s JOIN "Enrollment" e ON e."sessionId" = s.id
    WHERE s."userId" = ${userId} AND s."phraseId" IS NULL LIMIT 1`;
}

/** Returns the free-text sessions that a profile is fitted on, newest first, each with its enrolled `batchCount`. */
export function listEnrolledSessions(db: Database, userId: number, limit: number): Promise<EnrolledSession[]> {
  return getClient(db).$queryRaw`
    SELECT s.id, s."eventCount", e."batchCount", e.supervised
    FROM "Session" s JOIN "Enrollment" e ON e."sessionId" = s.id
    WHERE s."userId" = ${userId} AND s."phraseId" IS NULL ORDER BY s.id DESC LIMIT ${limit}::int`;
}
