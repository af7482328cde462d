import { open, stat } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "../../input-error.js";

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

export const INVALID_UTF8_MESSAGE =
  'it is not UTF-8 text. Save it as "CSV UTF-8", or name its encoding with --encoding.';

const REASON_BY_ERROR_CODE: Record<string, string> = {
  ENOENT: "there is no such file.",
  ENOTDIR: "there is no such file.",
  EACCES: "permission to read it was denied.",
  Z_BUF_ERROR: "the gzip data is truncated.",
  Z_DATA_ERROR: "the gzip data is corrupt.",
  ELOOP: "the path contains a symbolic link loop.",
  ERR_ENCODING_INVALID_ENCODED_DATA: INVALID_UTF8_MESSAGE,
  ERR_ENCODING_NOT_SUPPORTED: "the value of --encoding is not a supported encoding. Try windows-1252 or utf-16le.",
};

export interface TextFile {
  path: string;
  /** Default: UTF-8. */
  encoding?: string;
  /** Reports progress in bytes on disk, that is, before decompression. */
  onProgress?(bytesRead: number, totalBytes: number): void;
}

/**
 * Converts a file system, gzip or decoding error that the user can correct to an InputError. Returns other errors
 * unchanged.
 */
export function mapFileError(path: string, error: unknown): unknown {
  const reason = REASON_BY_ERROR_CODE[(error as NodeJS.ErrnoException).code ?? ""];
  return reason ? new InputError(path, null, reason) : error;
}

/**
 * Yields the text of a plain or gzipped file in chunks, without the byte-order mark. If `isLenient` is true, invalid
 * bytes decode to U+FFFD instead of causing an error.
 */
export async function* readText(
  { path, encoding, onProgress }: TextFile,
  { isLenient = false } = {},
): AsyncGenerator<string> {
  try {
    const decoder = new TextDecoder(encoding, { fatal: !isLenient });
    for await (const bytes of await openByteStream(path, onProgress)) yield decoder.decode(bytes, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw mapFileError(path, error);
  }
}

/** Splits `chunk` after each newline, for parsers that do not report line numbers. */
export function splitAfterLines(chunk: string): string[] {
  return chunk.split(/(?<=\n)/);
}

async function openByteStream(path: string, onProgress: TextFile["onProgress"]): Promise<Readable> {
  // Checked before `open`, which blocks on a pipe that has no writer.
  const stats = await stat(path);
  if (!stats.isFile()) throw new InputError(path, null, "it is not a regular file. A pipe can't be read twice.");
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(GZIP_MAGIC.length), 0, GZIP_MAGIC.length, 0);
  const fileStream = file.createReadStream({ start: 0 });
  fileStream.pause().on("data", () => onProgress?.(fileStream.bytesRead, stats.size));
  // `pipeline` forwards an error in either stream to the returned one, so the callback can ignore it.
  return buffer.equals(GZIP_MAGIC) ? pipeline(fileStream, createGunzip({ chunkSize: 65_536 }), () => {}) : fileStream;
}
