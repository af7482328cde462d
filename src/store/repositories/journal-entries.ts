import { type Database, getClient } from "../database/client.js";
import { PREPARED } from "../database/prepared-statements.js";
import type { JournalEntry, JournalEntryKind } from "../journal/journal-file.js";

/** Records a change to each of `externalIds`, under its pseudonym. */
export async function appendJournalEntries(
  transaction: Database,
  kind: JournalEntryKind,
  institutionId: number,
  externalIds: readonly string[],
): Promise<void> {
  await getClient(transaction).$executeRaw`
    SELECT append_journal_entry(${kind}::"JournalEntryKind", ${institutionId}, id)
    FROM unnest(${externalIds}::text[]) id`;
}

/** Adds the entry by which a journal file is recognized as this database's, unless there is one. */
export async function markJournalStarted(db: Database): Promise<void> {
  await getClient(db).$executeRaw`
    SELECT append_journal_entry('STARTED', min(id), '') FROM "Institution"
    HAVING NOT EXISTS (SELECT FROM "JournalEntry" WHERE kind = 'STARTED')`;
}

/** Returns the entries with `at` after `since`, oldest first, and the time by the database's clock before reading them. */
export async function listJournalEntries(
  db: Database,
  since: Date,
): Promise<{ entries: JournalEntry[]; readAt: Date }> {
  const rows = await getClient(db).$queryRaw<
    ((JournalEntry | Record<keyof JournalEntry, null>) & { readAt: Date })[]
  >`${PREPARED}
    SELECT now() AS "readAt", kind::text, subject, at, "institutionId", "courseId"
    FROM (SELECT) single_row LEFT JOIN "JournalEntry" ON at > ${since} ORDER BY at`;
  return { entries: rows.filter((row) => row.kind !== null), readAt: rows[0].readAt };
}
