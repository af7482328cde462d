// The earlier versions of sessions. A session's own row describes its current version.
import { group } from "d3-array";
import { REVIEW_PRIORITY } from "../../engine/decision/parameters.js";
import type { VerificationResult } from "../../engine/decision/types.js";
import { encodeVerificationResult } from "../codecs/verification-result.js";
import { type Database, getClient } from "../database/client.js";
import type { EarlierVersionRecord, SessionRecord } from "../records.js";
import { lockResultInputs, type ResultInputs } from "./results.js";

const VERSION_STATE_COLUMNS = {
  versionNumber: true,
  closedAt: true,
  batchCount: true,
  batchesAtClose: true,
  finalTextGiven: true,
  wasRecordingUnavailable: true,
} as const;

/** Matches an earlier version whose result would put a session in the review queue. */
export const FLAGGED_VERSION_FILTER = { reviewPriority: { not: null, gte: REVIEW_PRIORITY.NEEDS_A_LOOK } } as const;

/** The fields of a session that differ between its versions. */
export type VersionState = Pick<EarlierVersionRecord, keyof typeof VERSION_STATE_COLUMNS>;

/** Returns `session` as it was when `version` was revised. */
export function toVersionSession(session: SessionRecord, version: VersionState): SessionRecord {
  const { versionNumber, closedAt, batchCount, batchesAtClose, finalTextGiven, wasRecordingUnavailable } = version;
  return { ...session, versionNumber, closedAt, batchCount, batchesAtClose, finalTextGiven, wasRecordingUnavailable };
}

/** Makes the current version an earlier one, and starts an open version. The session must be closed and locked. */
export async function startNextVersion(transaction: Database, sessionId: number): Promise<void> {
  await getClient(transaction).$executeRaw`
    WITH earlier AS (
      INSERT INTO "EarlierVersion" (
        "sessionId", "versionNumber", "closedAt", "batchCount", "batchesAtClose", "finalTextGiven", "wasRecordingUnavailable"
      )
      SELECT id, "versionNumber", "closedAt", "batchCount", "batchesAtClose", "finalTextGiven", "wasRecordingUnavailable"
      FROM "Session" WHERE id = ${sessionId}
    )
    UPDATE "Session" SET "versionNumber" = "versionNumber" + 1,
      "closedAt" = NULL, "batchesAtClose" = NULL, "finalTextGiven" = false, "wasRecordingUnavailable" = false
    WHERE id = ${sessionId}`;
}

/** Returns the versions that precede each of `sessions`, oldest first. */
export async function loadEarlierVersionStates(
  db: Database,
  sessions: readonly SessionRecord[],
): Promise<VersionState[][]> {
  const revisedIds = sessions.filter(({ versionNumber }) => versionNumber > 1).map(({ id }) => id);
  if (revisedIds.length === 0) return sessions.map(() => []);
  const rows = await getClient(db).earlierVersion.findMany({
    where: { sessionId: { in: revisedIds } },
    select: { sessionId: true, ...VERSION_STATE_COLUMNS },
    orderBy: { versionNumber: "asc" },
  });
  const rowsBySessionId = group(rows, ({ sessionId }) => sessionId);
  return sessions.map(({ id, versionNumber }) => rowsBySessionId.get(id)?.slice(0, versionNumber - 1) ?? []);
}

/** The output of `toVersionSession` for those of `versionNumbers` that precede `session`, oldest first. */
export async function listEarlierVersionSessions(
  db: Database,
  session: SessionRecord,
  versionNumbers: readonly number[],
): Promise<SessionRecord[]> {
  if (versionNumbers.length === 0) return [];
  const [versions] = await loadEarlierVersionStates(db, [session]);
  return versions
    .filter(({ versionNumber }) => versionNumbers.includes(versionNumber))
    .map((version) => toVersionSession(session, version));
}

/** Like `saveResult`, for an element of `listEarlierVersionSessions`. */
export async function saveEarlierVersionResult(
  transaction: Database,
  version: SessionRecord,
  result: VerificationResult,
  inputs: ResultInputs,
): Promise<void> {
  const locked = await lockResultInputs(transaction, version, inputs);
  if (!locked) return;
  const { reviewPriority, engineVersion } = result;
  await getClient(transaction).earlierVersion.updateMany({
    where: { sessionId: version.id, versionNumber: version.versionNumber },
    data: { verification: encodeVerificationResult(result), reviewPriority, engineVersion, ...locked.inputColumns },
  });
}

export async function hasFlaggedEarlierVersion(db: Database, sessionId: number): Promise<boolean> {
  return (await getClient(db).earlierVersion.count({ where: { sessionId, ...FLAGGED_VERSION_FILTER } })) > 0;
}
