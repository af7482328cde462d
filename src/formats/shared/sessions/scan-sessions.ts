import { InputError } from "../../input-error.js";
import { SessionMap } from "./session-map.js";
import type { SessionRow, SourceFile } from "../../types.js";

type RowReader<Row> = (source: SourceFile, isFirstPass: boolean) => AsyncIterable<Row[]>;

/**
 * Reads a multi-session file in two passes. The first validates and counts the rows and passes each to `inspectRow`, so
 * an invalid file yields no session. The promise then resolves to the second pass, which yields each session's rows as
 * soon as its last row is read. Only incomplete sessions are kept in memory, even if their rows are interleaved.
 */
export async function scanSessions<Row extends SessionRow>(
  source: SourceFile,
  readRows: RowReader<Row>,
  inspectRow?: (row: Row) => void,
): Promise<AsyncIterable<Row[]>> {
  const sessions = new SessionMap(() => ({ rowCount: 0, rows: [] as Row[] }));
  for await (const rows of readRows({ ...createPassSource(source, 0), reportSkipped: () => {} }, true)) {
    for (const row of rows) {
      sessions.getOrCreate(row).rowCount++;
      inspectRow?.(row);
    }
  }
  if (sessions.getValues().length === 0)
    throw new InputError(source.path, null, "the file contains no keystrokes or edits.");
  return groupRowsBySession(createPassSource(source, 1), readRows, sessions);
}

async function* groupRowsBySession<Row extends SessionRow>(
  source: SourceFile,
  readRows: RowReader<Row>,
  incompleteSessions: SessionMap<{ rowCount: number; rows: Row[] }>,
): AsyncGenerator<Row[]> {
  for await (const rows of readRows(source, false)) {
    for (const row of rows) {
      const session = incompleteSessions.getOrCreate(row);
      if (session.rows.push(row) !== session.rowCount) continue;
      incompleteSessions.remove(row);
      yield session.rows;
    }
  }
  if (incompleteSessions.getValues().length > 0) {
    throw new InputError(source.path, null, "the file changed while it was being read.");
  }
}

/** Returns a copy of `source` that reports its progress as the first or second half of the total. */
function createPassSource(source: SourceFile, passIndex: 0 | 1): SourceFile {
  return {
    ...source,
    onProgress: (bytesRead, totalBytes) =>
      source.onProgress?.(Math.floor((passIndex * totalBytes + bytesRead) / 2), totalBytes),
  };
}
