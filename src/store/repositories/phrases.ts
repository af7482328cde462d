import type { QualityReport } from "../../engine/keystrokes/types.js";
import type { PhraseSample } from "../../engine/phrase/sample.js";
import { parsePhraseSample, parseQualityReport } from "../codecs/phrase-sample.js";
import { type Database, getClient } from "../database/client.js";
import { Prisma } from "../generated/client.js";
import type { SessionRecord } from "../records.js";
import type { UserKey } from "./users.js";

export interface StoredPhraseSample {
  sample: PhraseSample;
  quality: QualityReport;
}

export interface EnrolledSamples {
  userId: number;
  /** Newest first. */
  samples: PhraseSample[];
  /** True if any of `samples` was enrolled without supervision. */
  unsupervised: boolean;
}

/** One user, or up to `limit` users (null for all). `inCourse` restricts them to the session's course, if it has one. */
export type SampleSelection = { userId: number } | { limit: number | null; inCourse: boolean };

type EnrolledSamplesRow = Omit<EnrolledSamples, "samples"> & { samples: unknown[] };

/** Returns each selected user's newest enrolled samples of the phrase of `session`, excluding `session` itself. */
export async function loadEnrolledSamples(
  db: Database,
  session: SessionRecord,
  selection: SampleSelection,
  maxSamplesPerUser: number,
): Promise<EnrolledSamples[]> {
  const fromEnrolledSamples = Prisma.sql`
    FROM "Session" s JOIN "Enrollment" e ON e."sessionId" = s.id JOIN "PhraseSample" p ON p."sessionId" = s.id
    WHERE s."institutionId" = ${session.institutionId} AND s."phraseId" = ${session.phraseId} AND s.id <> ${session.id}`;
  const courseCondition = Prisma.sql`AND s."userId" IN (SELECT "userId" FROM "Membership" WHERE "courseId" = ${session.courseId})`;
  const usersQuery =
    "userId" in selection
      ? Prisma.sql`SELECT ${selection.userId}::int AS id`
      : Prisma.sql`
          SELECT DISTINCT s."userId" AS id ${fromEnrolledSamples}
          ${selection.inCourse && session.courseId !== null ? courseCondition : Prisma.empty}
          ORDER BY 1 LIMIT ${selection.limit}::int`;
  const rows = await getClient(db).$queryRaw<EnrolledSamplesRow[]>`
    SELECT u.id AS "userId", json_agg(sample ORDER BY newest.id DESC) AS samples, NOT bool_and(supervised) AS unsupervised
    FROM (${usersQuery}) u, LATERAL (
      SELECT s.id, p.sample, e.supervised ${fromEnrolledSamples} AND s."userId" = u.id
      ORDER BY s.id DESC LIMIT ${maxSamplesPerUser}::int
    ) newest
    GROUP BY u.id ORDER BY u.id`;
  return rows.map((row) => ({ ...row, samples: row.samples.map(parsePhraseSample) }));
}

export async function findPhraseSample(db: Database, sessionId: number): Promise<StoredPhraseSample | null> {
  const row = await getClient(db).phraseSample.findUnique({ where: { sessionId } });
  return row && { sample: parsePhraseSample(row.sample), quality: parseQualityReport(row.quality) };
}

/** Does nothing if the session already has a sample. */
export async function insertPhraseSample(
  db: Database,
  sessionId: number,
  { sample, quality }: StoredPhraseSample,
): Promise<void> {
  const data = { sessionId, sample: { ...sample }, quality: { ...quality } };
  await getClient(db).phraseSample.createMany({ data, skipDuplicates: true });
}

export async function deletePhraseSample(db: Database, sessionId: number): Promise<void> {
  await getClient(db).phraseSample.deleteMany({ where: { sessionId } });
}

/** Does nothing if the user already has a secret with this `phraseId`. */
export async function insertSecretPhrase(
  db: Database,
  secret: { userId: number; phraseId: string; salt: Uint8Array<ArrayBuffer> },
): Promise<void> {
  await getClient(db).secretPhrase.createMany({ data: secret, skipDuplicates: true });
}

/** Returns null unless `user` has declared `phraseId` a secret. */
export async function findSecretPhraseSalt(db: Database, user: UserKey, phraseId: string): Promise<Uint8Array | null> {
  return (await getClient(db).secretPhrase.findFirst({ where: { phraseId, user } }))?.salt ?? null;
}

/** True if any user of the institution has declared `phraseId` a secret. */
export async function isSecretPhrase(db: Database, institutionId: number, phraseId: string): Promise<boolean> {
  return (await getClient(db).secretPhrase.findFirst({ where: { phraseId, user: { institutionId } } })) !== null;
}

/** True if any session of the institution has stored its keys under `phraseId`. */
export async function isSharedPhrase(db: Database, institutionId: number, phraseId: string): Promise<boolean> {
  const where = { institutionId, phraseId, storagePolicy: { not: "SECRET" } } as const;
  return (await getClient(db).session.findFirst({ where })) !== null;
}

/** Counts the attempts of the session's user at its phrase. Guest sessions are counted apart, for each course. */
export function countPhraseAttempts(db: Database, session: SessionRecord, since: Date): Promise<number> {
  const { userId, phraseId, isGuest, courseId } = session;
  return getClient(db).session.count({
    where: { userId, phraseId, isGuest, courseId: isGuest ? courseId : undefined, createdAt: { gt: since } },
  });
}
