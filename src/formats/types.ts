import type { Stream } from "../engine/keystrokes/types.js";
import type { FilePrefix } from "./shared/files/file-prefix.js";
import type { TextFile } from "./shared/files/text-file.js";

/** `session` is unique only among the sessions of `user`. */
export interface SessionName {
  user: string;
  session: string;
}

/** A row or record of a file that may contain several sessions. */
export interface SessionRow extends SessionName {
  line: number;
}

export interface ImportedStream extends Stream {
  id?: string;
  device?: { userAgent?: string | null; platform?: string | null; keyboard?: string | null; touch?: boolean | null };
}

export interface ImportedSession extends SessionName {
  streams: ImportedStream[];
  /** The session's ID on the server, if the file provides one. */
  id?: string;
  /** Replaces `session` if a session of that name exists and has another start time. Set if names may collide. */
  fallbackSession?: string;
  course?: string;
  /** Set if the session is an attempt at a fixed phrase. */
  phraseId?: string;
  finalText?: string;
  templateText?: string;
  wasRecordingUnavailable?: boolean;
  /** True if the session must not be closed after the import. */
  isOpen?: boolean;
}

/** From the coarsest to the finest, each 1,000 times the next. */
export const TIME_UNITS = ["s", "ms", "us", "ns"] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];

export const COLUMN_ROLES = ["user", "session", "key", "press", "release", "direction", "time"] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** Resolves what a table's content leaves ambiguous. */
export interface TableOptions {
  /** The title of the column that has each role. The values of several `user` or `session` columns are joined. */
  columns?: Partial<Record<ColumnRole, readonly string[]>>;
  /** The titles of columns that are treated as absent. */
  ignoredColumns?: readonly string[];
  timeUnit?: TimeUnit;
  /** What the numbers in the key column are. */
  keyCodes?: "browser" | "ascii";
  /** What a blank cell in the key column is. */
  blankKey?: "space" | "unidentified";
}

/** The input of `FileFormat.readSessions`. */
export interface SourceFile extends TextFile {
  prefix: FilePrefix;
  /** The user and session derived from the file name, for files whose content identifies neither. */
  nameFromPath: SessionName;
  /** True if the caller stated that the file name contains the user. */
  hasUserPattern: boolean;
  tableOptions: TableOptions;
  /** Reports one item that is not imported. `category` is a plural noun phrase, such as "mouse events". */
  reportSkipped(category: string): void;
}

export interface FileFormat {
  name: string;
  /** Returns the fraction (0 to 1) of the format's markers, such as required columns, that `prefix` contains. */
  scoreMatch(prefix: FilePrefix, tableOptions: TableOptions): number;
  /** Validates the whole file before yielding the first session. */
  readSessions(source: SourceFile): AsyncIterable<ImportedSession>;
}
