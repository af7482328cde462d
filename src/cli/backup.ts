import { Command } from "commander";
import { createBackup, restoreBackup } from "../services/transfer/backup.js";
import { readSettings } from "../common/config.js";
import { printJson, runWithProgressBar } from "./output.js";

export function createBackupCommand(): Command {
  return new Command("backup")
    .description("write the whole database, including all institutions, to one file")
    .argument("<file>", "a new file; it will contain biometric data and secrets")
    .option("--json", "print JSON")
    .action(async (file: string, { json }: { json?: boolean }) => {
      await runWithProgressBar("Backing up", (onProgress) => createBackup(readSettings(), file, onProgress));
      if (json) printJson({ file });
      else console.log(`Wrote ${file}`);
    });
}

const RESTORE_WARNINGS = {
  MISSING:
    "The backup was restored without its journal. Whatever was erased since the backup is back, and later withdrawals " +
    "of consent are lost: repeat both before you serve. Every key is revoked, so make one with `keywitness create-key`. " +
    "Where the lawful basis is CONSENT, every user must agree again.",
  NOT_KEPT:
    "This backup is older than the installation's journal, and no journal was found. Any erasure, revocation of a key " +
    "or withdrawal of consent since the backup is undone: repeat them before you serve. If a later release has run on " +
    "that installation, restore again with --journal FILE.",
};

interface RestoreOptions {
  journal?: string;
  allowMissingJournal?: boolean;
  json?: boolean;
}

export function createRestoreCommand(): Command {
  return new Command("restore")
    .description("restore a backup into an empty database, and repeat the erasures, revocations and withdrawals since")
    .argument("<file>", "a file written by `keywitness backup`")
    .option("--journal <file>", "the installation's latest journal; default: at its original path, or this server's")
    .option("--allow-missing-journal", "if the journal is lost, restore without it and revoke every key")
    .option("--json", "print JSON")
    .action(async (file: string, { journal: journalFile, allowMissingJournal, json }: RestoreOptions) => {
      const journal = await runWithProgressBar("Restoring", (onProgress) =>
        restoreBackup(readSettings(), file, { journalFile, allowMissingJournal }, onProgress),
      );
      if (journal.status !== "APPLIED") console.error(`keywitness: ${RESTORE_WARNINGS[journal.status]}`);
      if (json) return printJson({ file, journal });
      console.log(`Restored ${file}.`);
      if (journal.status !== "APPLIED") return;
      console.log(
        `Repeated ${journal.changeCount} later changes from ${journal.files.join(" and ")}, ` +
          `whose last entry is from ${journal.lastEntryAt.toISOString()}.`,
      );
    });
}
