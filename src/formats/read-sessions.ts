import { basename } from "node:path";
import { type ListedFile, listFiles } from "./shared/files/list-files.js";
import { FORMATS, detectFormat } from "./registry.js";
import { readFilePrefix } from "./shared/files/file-prefix.js";
import { InputError } from "./input-error.js";
import { INVALID_UTF8_MESSAGE } from "./shared/files/text-file.js";
import type { FileFormat, ImportedSession, SessionName, TableOptions } from "./types.js";

export interface ReadOptions extends TableOptions {
  /** Default: detected from each file's content. */
  format?: FileFormat;
  encoding?: string;
  /** Extracts the user from the file name if the content has none: the first capture group, or else the whole match. */
  userPattern?: RegExp;
  /** Reports progress over all files, in bytes on disk. */
  onProgress?(bytesRead: number, totalBytes: number): void;
  /** Called after a file has been read completely. */
  onFile?(formatName: string): void;
  /** Called once per item that is not imported. `category` is a plural noun phrase. */
  onSkipped?(category: string, path: string): void;
  /** Called for an invalid file, after which reading continues with the next. If omitted, the error is thrown. */
  onFailure?(error: InputError): void;
}

export type SessionWithPath = ImportedSession & { path: string };

/** Yields the sessions of the files and directories at `paths`, one at a time. */
export async function* readSessions(
  paths: readonly string[],
  options: ReadOptions = {},
): AsyncGenerator<SessionWithPath> {
  const files = await listFiles(paths);
  const totalBytes = files.reduce((sum, { byteCount }) => sum + byteCount, 0);
  let completedBytes = 0;
  for (const file of files) {
    try {
      yield* readFileSessions(file, {
        ...options,
        onProgress: (bytesRead) => options.onProgress?.(completedBytes + bytesRead, totalBytes),
      });
    } catch (error) {
      if (!(error instanceof InputError && options.onFailure)) throw error;
      options.onFailure(error);
    }
    completedBytes += file.byteCount;
  }
}

async function* readFileSessions(
  { path, isExplicit }: ListedFile,
  options: ReadOptions,
): AsyncGenerator<SessionWithPath> {
  const { encoding, onProgress, userPattern } = options;
  const prefix = await readFilePrefix(path, encoding, options.ignoredColumns);
  const format = options.format ?? detectFormat(prefix, options);
  if (!format && !isExplicit) return options.onSkipped?.("files of unknown format", path);
  if (!format || prefix.text.trim() === "") throw new InputError(path, null, describeUnknownFormat(prefix.text));

  const reportSkipped = (category: string): void => options.onSkipped?.(category, path);
  const source = {
    path,
    encoding,
    prefix,
    onProgress,
    reportSkipped,
    nameFromPath: deriveSessionName(path, userPattern),
    hasUserPattern: userPattern !== undefined,
    tableOptions: options,
  };
  for await (const session of format.readSessions(source)) yield { ...session, path };
  options.onFile?.(format.name);
}

function describeUnknownFormat(prefixText: string): string {
  if (prefixText.trim() === "") return "the file is empty.";
  if (prefixText.includes("\0")) return INVALID_UTF8_MESSAGE;
  const names = FORMATS.map(({ name }) => name).join(", ");
  return `its format is none of ${names}. Name the format with --format to see what is missing, or a table's columns with --column.`;
}

function deriveSessionName(path: string, userPattern: RegExp | undefined): SessionName {
  const session = basename(path)
    .replace(/(?<=.)(?:\.[a-z]{2,5})?(?:\.gz)?$/i, "")
    .normalize("NFC");
  return {
    session,
    // A getter, so that a `userPattern` mismatch fails only for files that take their user from the file name.
    get user(): string {
      const match = userPattern ? userPattern.exec(session) : [session];
      const user = match?.[1] ?? match?.[0];
      if (!user) throw new InputError(path, null, "--user-pattern does not match the file name.");
      return user;
    },
  };
}
