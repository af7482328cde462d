import { UNKNOWN_KEY, UNKNOWN_KEY_CATEGORY } from "../shared/keys/key-identity.js";
import { isMissingValue } from "../shared/table/cells.js";
import type { Row } from "../shared/table/delimited-text.js";
import { findHeader, createLayout, scoreHeaderMatch } from "../shared/table/header.js";
import { type KeystrokeRow, scanKeystrokeRows } from "../shared/table/keystroke-sessions.js";
import { TableReader } from "../shared/table/table-reader.js";
import type { FileFormat, SourceFile } from "../types.js";

const LAYOUT = createLayout(["PARTICIPANT_ID", "TEST_SECTION_ID", "PRESS_TIME", "RELEASE_TIME", "KEYCODE"]);

/**
 * The files of Dhakal, Feit, Kristensson and Oulasvirta (2018). Each sentence is a session. The LETTER column is
 * ignored: it is often empty, and contains `(` for an arrow key. Invalid UTF-8 is therefore harmless.
 */
export const AALTO_FORMAT: FileFormat = {
  name: "aalto",
  scoreMatch: (prefix) => scoreHeaderMatch(prefix, LAYOUT),
  async *readSessions(source) {
    const header = findHeader(source, LAYOUT);
    const hasLiteralQuotes = header.dialect.delimiter === "\t" && !/"PRESS_TIME"/i.test(source.prefix.text);
    const table = new TableReader(
      source.path,
      { ...header, dialect: { ...header.dialect, hasLiteralQuotes } },
      { isLenient: true },
    );
    const readKey = (passSource: SourceFile, row: Row): KeystrokeRow["key"] => {
      if (!isMissingValue(table.getCell(row, "KEYCODE").trim()))
        return { keyCode: table.readWholeNumber(row, "KEYCODE") };
      passSource.reportSkipped(UNKNOWN_KEY_CATEGORY);
      return UNKNOWN_KEY;
    };
    const readRow = (passSource: SourceFile, row: Row): KeystrokeRow => ({
      line: row.line,
      user: String(table.readWholeNumber(row, "PARTICIPANT_ID")),
      session: String(table.readWholeNumber(row, "TEST_SECTION_ID")),
      key: readKey(passSource, row),
      press: table.readTime(row, "PRESS_TIME"),
      release: table.readOptionalTime(row, "RELEASE_TIME"),
    });
    const { sessions } = await scanKeystrokeRows(
      source,
      (passSource) => table.readRows(passSource, (row) => readRow(passSource, row)),
      "ms",
    );
    yield* sessions;
  },
};
