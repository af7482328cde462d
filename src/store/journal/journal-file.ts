// The journal file is JSON Lines, with one row of the table `JournalEntry` on each line.
import { mkdir, open, readFile, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import type { Settings } from "../../common/config.js";
import { JournalEntryKind } from "../generated/enums.js";

export type { JournalEntryKind };

const entrySchema = z.object({
  kind: z.enum(JournalEntryKind),
  subject: z.string().regex(/^pseudonym:[0-9a-f]{32}$/),
  at: z.iso.datetime().transform((text) => new Date(text)),
  institutionId: z.int32(),
  courseId: z.string().nullable().default(null),
});

export type JournalEntry = z.infer<typeof entrySchema>;

export interface JournalContent {
  entries: JournalEntry[];
  /** The number, from 1, of the first complete line that is not an entry. */
  damagedLineNumber: number | null;
  /** True if a crash interrupted the writing of the last line, which is then ignored. */
  hasPartialLine: boolean;
}

export function getJournalPath({ journalFile, dataDirectory }: Settings): string {
  return journalFile ?? join(dataDirectory, "journal.jsonl");
}

/** Equal entries give equal lines. */
export function formatEntry({ kind, subject, at, institutionId, courseId }: JournalEntry): string {
  return `${JSON.stringify({ kind, subject, at, institutionId, courseId: courseId ?? undefined })}\n`;
}

function parseEntry(line: string): JournalEntry | null {
  try {
    return entrySchema.parse(JSON.parse(line));
  } catch {
    return null;
  }
}

export async function readJournalFile(path: string): Promise<JournalContent> {
  const lines = (await readFile(path, "utf8")).split("\n");
  const hasPartialLine = lines.pop() !== "";
  const parsedLines = lines.map(parseEntry);
  const entries = parsedLines.filter((entry) => entry !== null);
  return { entries, damagedLineNumber: parsedLines.indexOf(null) + 1 || null, hasPartialLine };
}

async function writeLinesDurably(path: string, flags: "a" | "w", lines: Iterable<string>): Promise<void> {
  const file = await open(path, flags, 0o600);
  try {
    await file.writeFile([...lines].join(""));
    await file.sync();
  } finally {
    await file.close();
  }
}

export function appendJournalLines(path: string, lines: Iterable<string>): Promise<void> {
  return writeLinesDurably(path, "a", lines);
}

/** Creates or replaces the file atomically. */
export async function replaceJournalFile(path: string, lines: Iterable<string>): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const temporaryPath = `${path}.${process.pid}.new`;
  await writeLinesDurably(temporaryPath, "w", lines);
  await rename(temporaryPath, path);
}
