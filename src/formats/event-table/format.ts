import type { KeyEvent } from "../../engine/keystrokes/types.js";
import { ConventionDetector, type Conventions, type EventRow } from "./conventions.js";
import { parseDirection } from "./direction.js";
import { detectHeader, scoreEventTableMatch } from "./header.js";
import { KeyColumnReader } from "../shared/keys/key-column.js";
import { isMouseButton } from "../shared/keys/key-names.js";
import { markMaskedEvents } from "../shared/keys/masked-keys.js";
import { sortByTime, createKeyEvent, toSingleStream } from "../shared/sessions/streams.js";
import { SpellingChecker } from "../shared/sessions/spelling-checker.js";
import type { Row } from "../shared/table/delimited-text.js";
import { TableReader } from "../shared/table/table-reader.js";
import { toMilliseconds } from "../shared/table/time-unit.js";
import { UnreadColumnChecker } from "../shared/table/unread-columns.js";
import { scanSessions } from "../shared/sessions/scan-sessions.js";
import type { FileFormat, SourceFile } from "../types.js";

/**
 * A table with one key-down or key-up event per row. The file name supplies the user and session if their columns are
 * absent.
 */
export const EVENT_TABLE_FORMAT: FileFormat = {
  name: "event-table",
  scoreMatch: scoreEventTableMatch,
  async *readSessions(source) {
    const table = new TableReader(source.path, detectHeader(source), { keyColumn: "key" });
    const keys = new KeyColumnReader(source, table.header.titles.key);
    const unreadColumns = new UnreadColumnChecker(source, table);
    const spellingChecker = new SpellingChecker(source.path);
    const detector = new ConventionDetector();

    function readRow(passSource: SourceFile, isFirstPass: boolean, row: Row): EventRow | undefined {
      const [keyCell, directionCell] = [table.readText(row, "key"), table.getCell(row, "direction")];
      if (isMouseButton(keyCell) || isMouseButton(directionCell)) return void passSource.reportSkipped("mouse events");
      const { user, session } = table.readSessionName(row, source);
      const key = keys.readKey(passSource, keyCell, row.line);
      const direction =
        parseDirection(directionCell) ??
        table.throwInputError(row, "direction is none of down, up, KD, KU, P, R, 0 and 1.");
      const event = { line: row.line, user, session, key, direction, time: table.readTime(row, "time") };
      if (isFirstPass) unreadColumns.addRow(row.cells, event, event.time, key);
      return event;
    }

    const sessions = await scanSessions(
      source,
      (passSource, isFirstPass) => table.readRows(passSource, (row) => readRow(passSource, isFirstPass, row)),
      (row) => {
        spellingChecker.checkRow(row);
        detector.addRow(row);
      },
    );
    keys.finishFirstPass();
    const conventions = detector.detect(source.path, source.tableOptions.timeUnit ?? table.header.unit);
    unreadColumns.check(conventions.unit);
    for await (const rows of sessions) {
      const events = toEvents(rows, conventions);
      markMaskedEvents(source, events);
      yield { user: rows[0].user, session: rows[0].session, streams: toSingleStream({ events }) };
    }
  },
};

function toEvents(rows: readonly EventRow[], { isDown, unit }: Conventions): KeyEvent[] {
  // Without any keyup, the engine would infer that the second letter of a double letter is an auto-repeat.
  const repeat = rows.every(isDown) ? false : undefined;
  return sortByTime(
    rows.map((row) => createKeyEvent(isDown(row) ? "DOWN" : "UP", toMilliseconds(row.time, unit), row.key, repeat)),
  );
}
