import { existsSync } from "node:fs";
import { Mutex } from "async-mutex";
import { sleepUnlessAborted } from "../../common/abortable-sleep.js";
import { logger } from "../../common/logger.js";
import type { Database } from "../database/client.js";
import { listJournalEntries, markJournalStarted } from "../repositories/journal-entries.js";
import { appendJournalLines, formatEntry, readJournalFile, replaceJournalFile } from "./journal-file.js";

const POLL_INTERVAL_MS = 1_000;
/** An entry has the time at which its transaction began, and appears when that commits. This exceeds any transaction. */
const OVERLAP_MS = 120_000;

/**
 * Copies the table `JournalEntry` to a file, which outlives the database. The table is written in the transaction of each
 * change, so whatever a crash keeps from the file is added at the next start.
 */
export class JournalWriter {
  private readonly mutex = new Mutex();
  private isStarted = false;
  private hasFailed = false;
  /** When the table was last read, and the lines from `OVERLAP_MS` before. Null if the whole file must be compared. */
  private lastRead: { readAt: Date; lines: Set<string> } | null = null;

  constructor(
    private readonly db: Database,
    private readonly path: string,
  ) {}

  /** Only a server calls this. A command's file would be taken for complete, though nothing keeps it up to date. */
  async start(): Promise<void> {
    await markJournalStarted(this.db);
    this.isStarted = true;
    await this.flush();
  }

  /** Copies the entries of triggers, commands and other servers until `signal` is aborted, and once more. */
  async pollEntries(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await sleepUnlessAborted(POLL_INTERVAL_MS, signal);
      await this.flush();
    }
  }

  /** Writes the committed entries to the disk. It never rejects, since their changes have been made, and a poll retries. */
  async flush(): Promise<void> {
    if (!this.isStarted) return;
    await this.mutex.runExclusive(async () => {
      try {
        await this.copyEntries();
        this.hasFailed = false;
      } catch (error) {
        const { code, syscall } = error as NodeJS.ErrnoException;
        // An append may have been cut short. A database error is logged by the requests that it fails.
        if (syscall && !/^(connect|getaddrinfo)$/.test(syscall)) this.reportFileError(code);
      }
    });
  }

  private reportFileError(code: string | undefined): void {
    this.lastRead = null;
    if (!this.hasFailed) {
      logger.error(
        { path: this.path, code },
        "can't write the journal, which a restore needs; check KEYWITNESS_JOURNAL_FILE",
      );
    }
    this.hasFailed = true;
  }

  private async copyEntries(): Promise<void> {
    const lastRead = existsSync(this.path) ? this.lastRead : null;
    const writtenLines = lastRead?.lines ?? (await this.repairFile());
    const since = new Date(lastRead ? lastRead.readAt.getTime() - OVERLAP_MS : 0);
    const { entries, readAt } = await listJournalEntries(this.db, since);
    const lines = entries.map(formatEntry);
    const newLines = lines.filter((line) => !writtenLines.has(line));
    if (newLines.length > 0) await appendJournalLines(this.path, newLines);
    this.lastRead = { readAt, lines: new Set(lines) };
  }

  /** Creates the file, or removes the lines that are not entries. Returns its lines. */
  private async repairFile(): Promise<Set<string>> {
    const content = existsSync(this.path) ? await readJournalFile(this.path) : null;
    const lines = new Set(content?.entries.map(formatEntry));
    if (!content || content.damagedLineNumber !== null || content.hasPartialLine) {
      await replaceJournalFile(this.path, lines);
    }
    return lines;
  }
}
