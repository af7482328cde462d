// Finds the journal of a backup that is being restored, and decides what happens without one.
import { existsSync } from "node:fs";
import type { Settings } from "../../common/config.js";
import { ApiError } from "../../common/errors.js";
import type { BackupOrigin } from "../../store/database/backup.js";
import { formatEntry, getJournalPath, type JournalEntry, readJournalFile } from "../../store/journal/journal-file.js";
import type { RestoredJournal } from "../../store/journal/restored-journal.js";

/** A server that crashed just after the backup may not have copied the last entries to its file. */
const MAX_COPY_DELAY_MS = 120_000;

export interface JournalOptions {
  /** Replaces the default paths. */
  journalFile?: string;
  /** Restores even if the journal is missing. */
  allowMissingJournal?: boolean;
}

/** NOT_KEPT means that no server had written a journal by the time of the backup, as in release 0.1. */
export type JournalOutcome =
  { status: "APPLIED"; files: string[]; changeCount: number; lastEntryAt: Date } | { status: "MISSING" | "NOT_KEPT" };

/** Returns the file's entries, or why they can't be used, as the end of a sentence. */
async function readUsableEntries(
  journal: RestoredJournal,
  path: string,
  requiredLines: readonly string[],
): Promise<JournalEntry[] | string> {
  if (!existsSync(path)) return "doesn't exist";
  const { entries, damagedLineNumber } = await readJournalFile(path);
  if (damagedLineNumber !== null) return `is damaged at line ${damagedLineNumber}`;
  if (!(await journal.hasOwnStartEntry(entries))) return "belongs to another installation";
  const lines = new Set(entries.map(formatEntry));
  return requiredLines.every((line) => lines.has(line)) ? entries : "lacks entries that the backup has, so it is older";
}

/** Marks the changes since the backup as pending. Throws, which rolls the restore back, if they can't be known. */
export async function importJournal(
  journal: RestoredJournal,
  origin: BackupOrigin,
  settings: Settings,
  options: JournalOptions,
): Promise<JournalOutcome> {
  const backupEntries = await journal.listEntries();
  const wasKept = backupEntries.some(({ kind }) => kind === "STARTED");
  const copiedUntil = wasKept && origin.createdAt ? Date.parse(origin.createdAt) - MAX_COPY_DELAY_MS : 0;
  const requiredLines = backupEntries
    .filter(({ kind, at }) => kind === "STARTED" || at.getTime() < copiedUntil)
    .map(formatEntry);

  const paths = options.journalFile ? [options.journalFile] : [origin.journalFile, getJournalPath(settings)];
  const entriesByPath = new Map<string, JournalEntry[]>();
  const problems: string[] = [];
  for (const path of new Set(paths.filter((path) => path !== undefined))) {
    const entries = await readUsableEntries(journal, path, requiredLines);
    if (typeof entries === "string") problems.push(`${path} ${entries}`);
    else entriesByPath.set(path, entries);
  }

  if (entriesByPath.size > 0) {
    const entries = [...entriesByPath.values()].flat();
    const lastEntryAt = new Date(entries.reduce((latest, { at }) => Math.max(latest, at.getTime()), 0));
    const changeCount = await journal.insertPendingEntries(entries);
    return { status: "APPLIED", files: [...entriesByPath.keys()], changeCount, lastEntryAt };
  }
  if (options.allowMissingJournal) {
    await journal.revokeCredentialsAndConsent();
    return { status: "MISSING" };
  }
  if (!wasKept && !options.journalFile) return { status: "NOT_KEPT" };
  throw new ApiError(
    "NOT_FOUND",
    `Nothing was restored, because the journal of erasures, revoked keys and withdrawn consent is missing: ${problems.join("; ")}. ` +
      "Name it with --journal FILE. If it is lost, --allow-missing-journal restores without it and revokes every key.",
  );
}
