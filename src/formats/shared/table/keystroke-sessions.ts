import { markMaskedKeystrokes } from "../keys/masked-keys.js";
import { sortByPress, toKeyEvents, toSingleStream, type ImportedKeystroke } from "../sessions/streams.js";
import { SpellingChecker } from "../sessions/spelling-checker.js";
import { scanSessions } from "../sessions/scan-sessions.js";
import type { ImportedSession, SessionRow, SourceFile, TimeUnit } from "../../types.js";
import { toMilliseconds, TimeUnitDetector } from "./time-unit.js";

/** `press` and `release` are in the file's time unit. */
export type KeystrokeRow = SessionRow & ImportedKeystroke;

/**
 * Validates a table with one keystroke per row, and resolves to its sessions and its time unit. `declaredUnit` comes
 * from an option, the header or the format.
 */
export async function scanKeystrokeRows(
  source: SourceFile,
  readRows: (source: SourceFile, isFirstPass: boolean) => AsyncIterable<KeystrokeRow[]>,
  declaredUnit: TimeUnit | undefined,
): Promise<{ sessions: AsyncIterable<ImportedSession>; unit: TimeUnit }> {
  const spellingChecker = new SpellingChecker(source.path);
  const detector = new TimeUnitDetector();
  const sessions = await scanSessions(source, readRows, (row) => {
    spellingChecker.checkRow(row);
    detector.addKeystroke(row);
  });
  const unit = detector.detect(source.path, declaredUnit);
  return { sessions: toSessions(source, sessions, unit), unit };
}

async function* toSessions(
  source: SourceFile,
  sessions: AsyncIterable<KeystrokeRow[]>,
  unit: TimeUnit,
): AsyncGenerator<ImportedSession> {
  for await (const rows of sessions) {
    markMaskedKeystrokes(source, sortByPress(rows));
    const events = toKeyEvents(rows);
    for (const event of events) event.time = toMilliseconds(event.time, unit);
    yield { user: rows[0].user, session: rows[0].session, streams: toSingleStream({ events }) };
  }
}
