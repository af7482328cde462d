import { type Database, getClient } from "../database/client.js";
import type { EnrollmentRecord, SessionRecord } from "../records.js";
import type { SessionExtent } from "./batches.js";

/** Who attests that a session's user typed it, and whether the typing was supervised. */
export type Attestation = Pick<EnrollmentRecord, "voucherId" | "voucherName" | "supervised">;

/** Enrolls the first `session.batchCount` batches. Returns false if the session is already enrolled or doesn't exist. */
export async function insertEnrollment(
  db: Database,
  session: SessionExtent,
  { voucherId, voucherName, supervised }: Attestation,
): Promise<boolean> {
  // If the text was deleted after `session` was read, fragments have replaced those batches, so all are enrolled.
  const rowCount = await getClient(db).$executeRaw`
    INSERT INTO "Enrollment" ("sessionId", "batchCount", "voucherId", "voucherName", supervised)
    SELECT id, CASE WHEN "textDeletedAt" IS NULL THEN ${session.batchCount} ELSE "batchCount" END,
      ${voucherId}, ${voucherName}, ${supervised}
    FROM "Session" WHERE id = ${session.id} ON CONFLICT DO NOTHING`;
  return rowCount > 0;
}

/** Replaces the attestation of an unsupervised enrollment, keeping its `batchCount`. Returns false if there is none. */
export async function markEnrollmentSupervised(
  db: Database,
  sessionId: number,
  { voucherId, voucherName }: Attestation,
): Promise<boolean> {
  const { count } = await getClient(db).enrollment.updateMany({
    where: { sessionId, supervised: false },
    data: { voucherId, voucherName, supervised: true, vouchedAt: new Date() },
  });
  return count > 0;
}

/** Also deletes the session's trie rows, by cascade. Returns false if the session was not enrolled. */
export async function deleteEnrollment(db: Database, sessionId: number): Promise<boolean> {
  return (await getClient(db).enrollment.deleteMany({ where: { sessionId } })).count > 0;
}

/** True if the session is enrolled with exactly `batchCount` batches. */
export async function hasEnrollment(db: Database, sessionId: number, batchCount: number): Promise<boolean> {
  return (await getClient(db).enrollment.count({ where: { sessionId, batchCount } })) > 0;
}

export function listInstitutionEnrollments(
  db: Database,
  institutionId: number,
): Promise<{ session: SessionRecord; batchCount: number }[]> {
  return getClient(db).enrollment.findMany({
    where: { session: { institutionId } },
    select: { session: true, batchCount: true },
  });
}
