import { type Database, getClient } from "../database/client.js";
import type { EnrollmentRecord, ResultRecord, SessionRecord } from "../records.js";
import type { EncodedBatch } from "./batches.js";
import { requestScrub } from "./scrub-requests.js";

export interface SessionWithResult extends SessionRecord {
  enrollment: EnrollmentRecord | null;
  result: ResultRecord | null;
}

export function findSessionWithResult(db: Database, id: number): Promise<SessionWithResult | null> {
  return getClient(db).session.findUnique({ where: { id }, include: { enrollment: true, result: true } });
}

/**
 * Deletes the session's streams and final text, stores each of `fragments` as a stream of one batch, and sets
 * `textDeletedAt`. The session must be locked.
 */
export async function replaceTextWithFragments(
  transaction: Database,
  sessionId: number,
  fragments: readonly EncodedBatch[],
): Promise<void> {
  const client = getClient(transaction);
  await client.stream.deleteMany({ where: { sessionId } });
  await client.finalText.deleteMany({ where: { sessionId } });
  await requestScrub(transaction);
  for (const [arrival, { content }] of fragments.entries()) {
    const batches = { create: { number: 0, arrival, content } };
    await client.stream.create({ data: { sessionId, externalId: `fragments-${arrival}`, batches } });
  }
  const batchCount = fragments.length;
  const eventCount = fragments.reduce((total, fragment) => total + fragment.eventCount, 0);
  const byteCount = fragments.reduce((total, fragment) => total + fragment.content.length, 0);
  await client.session.update({
    where: { id: sessionId },
    data: { eventCount, editCount: 0, byteCount, batchCount, batchesAtClose: batchCount, textDeletedAt: new Date() },
  });
  await client.enrollment.updateMany({ where: { sessionId }, data: { batchCount } });
}
