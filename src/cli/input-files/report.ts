// What `import` and `evaluate` report about the files that they read.
import type { ReadOptions } from "../../formats/read-sessions.js";
import { replaceControlCharacters } from "../output.js";

/** These are keys of both commands' `--json` output. */
export interface FileReport {
  /** The number of files read, by format name. */
  files: Record<string, number>;
  leftOut: Record<string, { count: number; files: string[] }>;
  failures: string[];
}

export const NO_FILE_MESSAGE = "No file of a known format was found.";

/** Limits the files listed per skipped category, and the failures printed to standard error. */
const MAX_LISTED_COUNT = 20;

export function createFileReport(): FileReport {
  return { files: {}, leftOut: {}, failures: [] };
}

/** Returns the callbacks of `readSessions` that fill `report`. */
export function createReportListeners(report: FileReport): ReadOptions {
  return {
    onFile: (format) => (report.files[format] = (report.files[format] ?? 0) + 1),
    onSkipped: (category, path) => {
      const entry = (report.leftOut[category] ??= { count: 0, files: [] });
      entry.count++;
      if (entry.files.length < MAX_LISTED_COUNT && entry.files.at(-1) !== path) entry.files.push(path);
    },
    onFailure: ({ message }) => report.failures.push(message),
  };
}

export function printFileReport(report: FileReport): void {
  for (const [format, count] of Object.entries(report.files)) console.log(`Files read as ${format}: ${count}.`);
  for (const [category, { count, files }] of Object.entries(report.leftOut)) {
    const ellipsis = files.length === MAX_LISTED_COUNT ? ", …" : "";
    console.log(replaceControlCharacters(`Left out ${category}: ${count} (${files.join(", ")}${ellipsis}).`));
  }
}

/** Prints to standard error, and sets the exit code to 1 if there is a failure. */
export function printFailures({ failures }: FileReport): void {
  for (const failure of failures.slice(0, MAX_LISTED_COUNT))
    console.error(`keywitness: ${replaceControlCharacters(failure)}`);
  if (failures.length > MAX_LISTED_COUNT)
    console.error(`keywitness: ${failures.length} failures in all. --json lists them.`);
  if (failures.length > 0) process.exitCode = 1;
}
