/**
 * Every explicit database lock. Each is held until the end of its transaction.
 *
 * To avoid deadlocks, a transaction acquires locks in this order, and several of one kind in ascending ID:
 *
 *   1. The erasure lock
 *   2. An institution row
 *   3. User rows
 *   4. A course row
 *   5. A session row
 *   6. A phrase lock
 *
 * Writes lock their rows too, and the rows that their foreign keys refer to, so they must follow the same order.
 * The migration lock is acquired alone.
 */
import { type Database, getClient } from "./database/client.js";
import { Prisma } from "./generated/client.js";

/** Prisma Migrate's own advisory lock key, so that it and a starting server exclude each other. */
const MIGRATION_LOCK_KEY = 72707369;
/** An arbitrary key that no other advisory lock uses. */
const ERASURE_LOCK_KEY = 72707370;

/** Serializes migrations. This is plain SQL because it runs before there is a Prisma client. */
export const MIGRATION_LOCK_SQL = `SELECT pg_advisory_xact_lock(${MIGRATION_LOCK_KEY})`;

/** The clause that takes the lock of `lockSession` inside a larger statement, on the session with the alias `s`. */
export const SESSION_LOCK_CLAUSE = Prisma.raw("FOR NO KEY UPDATE OF s");

/**
 * Blocks the user's enrollments, stored results and new sessions. It first serializes all erasures: two erasures of
 * classmates would otherwise deadlock, since each deletes the other's results after locking its own.
 */
export async function lockUserForErasure(transaction: Database, userId: number): Promise<void> {
  await getClient(transaction).$executeRaw`SELECT pg_advisory_xact_lock(${ERASURE_LOCK_KEY}::bigint)`;
  await getClient(transaction).$executeRaw`SELECT FROM "User" WHERE id = ${userId} FOR UPDATE`;
}

/** Serializes declaring a phrase secret with the first attempts at it, so that each sees the other. */
export async function lockPhrase(transaction: Database, institutionId: number, phraseId: string): Promise<void> {
  await getClient(transaction).$executeRaw`SELECT pg_advisory_xact_lock(${institutionId}::int, hashtext(${phraseId}))`;
}

/** Serializes the numbering of the institution's notices. */
export async function lockInstitution(transaction: Database, institutionId: number): Promise<void> {
  await getClient(transaction).$executeRaw`SELECT FROM "Institution" WHERE id = ${institutionId} FOR NO KEY UPDATE`;
}

/** Blocks new sessions in the course, whose foreign key needs a share lock on the same row. */
export async function lockCourseForErasure(transaction: Database, courseId: number): Promise<void> {
  await getClient(transaction).$executeRaw`SELECT FROM "Course" WHERE id = ${courseId} FOR UPDATE`;
}

/** Serializes changes to the user's enrollment. It doesn't block new sessions. */
export async function lockUserForEnrollment(transaction: Database, userId: number): Promise<void> {
  await getClient(transaction).$executeRaw`SELECT FROM "User" WHERE id = ${userId} FOR NO KEY UPDATE`;
}

/** Blocks erasure and enrollment of these users. Returns how many of them exist. */
export function lockUsersShared(transaction: Database, userIds: readonly number[]): Promise<number> {
  return getClient(transaction).$executeRaw`SELECT FROM "User" WHERE id = ANY(${userIds}::int[]) ORDER BY id FOR SHARE`;
}

/** Serializes appending a batch, storing a result, saving a review and deleting the text. */
export async function lockSession(transaction: Database, sessionId: number): Promise<void> {
  await getClient(transaction).$executeRaw`SELECT FROM "Session" s WHERE id = ${sessionId} ${SESSION_LOCK_CLAUSE}`;
}
