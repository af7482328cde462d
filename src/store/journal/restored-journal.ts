// The statements on the journal in the transaction that restores a backup, after all migrations.
import type pg from "pg";
import type { JournalEntry } from "./journal-file.js";

const ENTRIES_PER_STATEMENT = 10_000;

const INSERT_PENDING_SQL = `
  INSERT INTO "JournalEntry" (kind, subject, at, "institutionId", "courseId", "isPending")
  SELECT kind, subject, at, "institutionId", "courseId", kind <> 'STARTED' FROM json_populate_recordset(NULL::"JournalEntry", $1)
  ON CONFLICT DO NOTHING`;

/** The key from KEYWITNESS_ADMIN_KEY is deleted and not revoked, so that the next start can create it from that setting. */
const DISTRUST_BACKUP_SQL = `
  DELETE FROM "ApiKey" WHERE kind <> 'API_KEY' OR "fromEnvironment";
  UPDATE "ApiKey" SET "revokedAt" = now() WHERE "revokedAt" IS NULL;
  DELETE FROM "LtiVisit";
  INSERT INTO "Notice" ("institutionId", version, text, "lawfulBasis")
  SELECT "institutionId", version + 1, text, "lawfulBasis"
  FROM (SELECT DISTINCT ON ("institutionId") * FROM "Notice" ORDER BY "institutionId", version DESC) latest
  WHERE "lawfulBasis" = 'CONSENT';
  DELETE FROM "JournalEntry" WHERE kind = 'STARTED'`;

export class RestoredJournal {
  constructor(private readonly client: pg.ClientBase) {}

  /** The entries that the backup has. */
  async listEntries(): Promise<JournalEntry[]> {
    return (
      await this.client.query<JournalEntry>('SELECT kind, subject, at, "institutionId", "courseId" FROM "JournalEntry"')
    ).rows;
  }

  /** True if a server of the restored installation wrote one of `entries`. */
  async hasOwnStartEntry(entries: readonly JournalEntry[]): Promise<boolean> {
    const subjects = entries.filter(({ kind }) => kind === "STARTED").map(({ subject }) => subject);
    const sql = `SELECT FROM "Institution" WHERE pseudonymize_id(id, '') = ANY($1::text[])`;
    return (await this.client.query(sql, [subjects])).rows.length > 0;
  }

  /** Inserts those of `entries` that the backup lacks, and returns how many are to be applied. */
  async insertPendingEntries(entries: readonly JournalEntry[]): Promise<number> {
    for (let start = 0; start < entries.length; start += ENTRIES_PER_STATEMENT) {
      await this.client.query(INSERT_PENDING_SQL, [
        JSON.stringify(entries.slice(start, start + ENTRIES_PER_STATEMENT)),
      ]);
    }
    return (await this.client.query('SELECT count(*)::int FROM "JournalEntry" WHERE "isPending"')).rows[0].count;
  }

  /**
   * For a backup whose journal is lost: ends every credential, and every consent that a notice requires, since any of
   * them may have ended since. The next server starts a new journal.
   */
  async revokeCredentialsAndConsent(): Promise<void> {
    await this.client.query(DISTRUST_BACKUP_SQL);
  }
}
