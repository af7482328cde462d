import { KeyColumnReader } from "../shared/keys/key-column.js";
import { isMouseButton } from "../shared/keys/key-names.js";
import { isSummaryLabel } from "../shared/table/cells.js";
import type { Row } from "../shared/table/delimited-text.js";
import {
  applyColumnOptions,
  findHeader,
  type TableLayout,
  scoreHeaderMatch,
  COMMON_COLUMN_TITLES,
} from "../shared/table/header.js";
import { type KeystrokeRow, scanKeystrokeRows } from "../shared/table/keystroke-sessions.js";
import { TableReader } from "../shared/table/table-reader.js";
import { UnreadColumnChecker } from "../shared/table/unread-columns.js";
import type { FileFormat, SourceFile } from "../types.js";

const LAYOUT: TableLayout<"user" | "session" | "key" | "press" | "release"> = {
  titles: {
    ...COMMON_COLUMN_TITLES,
    press: [
      "press",
      "presstime",
      "timepress",
      "pressed",
      "keypress",
      "down",
      "downtime",
      "timedown",
      "keydown",
      "keydowntime",
    ],
    release: [
      "release",
      "releasetime",
      "timerelease",
      "released",
      "keyrelease",
      "up",
      "uptime",
      "timeup",
      "keyup",
      "keyuptime",
    ],
  },
  optionalColumns: ["user", "session"],
  timeColumns: ["press", "release"],
};

/**
 * A table with one keystroke per row: `user,session,code,press,release`. The file name supplies the user and session
 * if their columns are absent.
 */
export const KEYSTROKE_TABLE_FORMAT: FileFormat = {
  name: "keystroke-table",
  scoreMatch: (prefix, options) => scoreHeaderMatch(prefix, applyColumnOptions(LAYOUT, options)),
  async *readSessions(source) {
    const header = findHeader(source, applyColumnOptions(LAYOUT, source.tableOptions));
    const table = new TableReader(source.path, header, { keyColumn: "key" });
    const keys = new KeyColumnReader(source, header.titles.key);
    const unreadColumns = new UnreadColumnChecker(source, table);

    function readRow(passSource: SourceFile, isFirstPass: boolean, row: Row): KeystrokeRow | undefined {
      const keyCell = table.readText(row, "key");
      if (isMouseButton(keyCell)) return void passSource.reportSkipped("mouse events");
      if (keyCell === "" ? row.cells.some(isSummaryLabel) : isSummaryLabel(keyCell))
        table.throwInputError(row, "this is a row of totals. Remove it.");
      const { user, session } = table.readSessionName(row, source);
      const key = keys.readKey(passSource, keyCell, row.line);
      const [press, release] = [table.readTime(row, "press"), table.readOptionalTime(row, "release")];
      const keystroke = { line: row.line, user, session, key, press, release };
      if (isFirstPass) unreadColumns.addRow(row.cells, keystroke, press, key);
      return keystroke;
    }

    const { sessions, unit } = await scanKeystrokeRows(
      source,
      (passSource, isFirstPass) => table.readRows(passSource, (row) => readRow(passSource, isFirstPass, row)),
      source.tableOptions.timeUnit ?? header.unit,
    );
    keys.finishFirstPass();
    unreadColumns.check(unit);
    yield* sessions;
  },
};
