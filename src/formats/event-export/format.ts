import { LIMITS } from "../../common/limits.js";
import { parseCell } from "./cells.js";
import { EVENT_COLUMNS, EVENT_RECORD_SCHEMA, type EventRecord } from "./records.js";
import { toImportedSession } from "./sessions.js";
import type { FilePrefix } from "../shared/files/file-prefix.js";
import { InputError } from "../input-error.js";
import { type JsonRecord, parseRecord, readJsonRecords } from "../shared/files/json-records.js";
import { SessionMap } from "../shared/sessions/session-map.js";
import { findHeader, createLayout, scoreHeaderMatch } from "../shared/table/header.js";
import { TableReader } from "../shared/table/table-reader.js";
import { scanSessions } from "../shared/sessions/scan-sessions.js";
import type { FileFormat, SourceFile } from "../types.js";

const COLUMNS = Object.keys(EVENT_COLUMNS) as (keyof typeof EVENT_COLUMNS)[];
const LAYOUT = createLayout(COLUMNS);

/** Fits the longest text with every character escaped as `\u0000` (6 characters), plus the other cells. */
const MAX_ROW_LENGTH = 7 * LIMITS.textLength;

/** Below 1, so that an export with a missing column is reported as such and not read as a plain event table. */
const MIN_HEADER_MATCH_SCORE = 0.75;

/**
 * Matches a time whose `.` or `,` could be a thousands separator. It is certainly a decimal point only in the exported
 * form: `.` in a comma-delimited file.
 */
const AMBIGUOUS_TIME = /^-?[1-9]\d{0,2}([.,])\d{3}$/;

type NumberedRecord = EventRecord & { line: number };

/** The output of `keywitness export events`, as CSV or JSON Lines. */
export const EVENT_EXPORT_FORMAT: FileFormat = {
  name: "keywitness",
  scoreMatch: (prefix) =>
    Number(
      isJson(prefix)
        ? /"type"\s*:\s*"SESSION"/.test(prefix.text)
        : scoreHeaderMatch(prefix, LAYOUT) > MIN_HEADER_MATCH_SCORE,
    ),
  async *readSessions(source) {
    const rowCounts = new SessionMap(() => ({ line: 0, declaredRowCount: 0, actualRowCount: 0 }));
    const sessions = await scanSessions(source, readRecords, (record) => {
      const counts = rowCounts.getOrCreate(record);
      counts.line ||= record.line;
      counts.actualRowCount++;
      if (record.type === "SESSION") counts.declaredRowCount = record.rows;
    });
    for (const { line, declaredRowCount, actualRowCount } of rowCounts.getValues()) {
      if (actualRowCount === declaredRowCount) continue;
      const problem =
        declaredRowCount === 0
          ? "has no SESSION row"
          : `was exported with ${declaredRowCount} rows, but has ${actualRowCount}`;
      throw new InputError(
        source.path,
        line,
        `the session that begins here ${problem}. Is the file truncated or edited?`,
      );
    }
    for await (const records of sessions) yield toImportedSession(records);
  },
};

function isJson({ text }: FilePrefix): boolean {
  return /^\s*[[{]/.test(text);
}

async function* readRecords(source: SourceFile): AsyncGenerator<NumberedRecord[]> {
  const jsonPath = /^\s*\[/.test(source.prefix.text) ? "$.*" : "$";
  for await (const records of isJson(source.prefix) ? readJsonRecords(source, jsonPath) : readCsvRecords(source)) {
    yield records.map((record) =>
      Object.assign(parseRecord(source.path, EVENT_RECORD_SCHEMA, record), { line: record.line }),
    );
  }
}

function readCsvRecords(source: SourceFile): AsyncIterable<JsonRecord[]> {
  const header = findHeader(source, LAYOUT);
  const table = new TableReader(source.path, {
    ...header,
    dialect: { ...header.dialect, maxRowLength: MAX_ROW_LENGTH },
  });
  return table.readRows(source, (row) => {
    const separator = AMBIGUOUS_TIME.exec(table.getCell(row, "time"))?.[1];
    if (separator && !(separator === "." && header.dialect.delimiter === ",")) {
      table.throwInputError(row, "time may have a thousands separator. Import the file as it was exported.");
    }
    const value: Record<string, unknown> = {};
    for (const column of COLUMNS) value[column] = parseCell(table.readText(row, column), EVENT_COLUMNS[column]);
    return { value, line: row.line };
  });
}
