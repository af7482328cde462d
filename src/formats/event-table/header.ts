import type { FilePrefix, PrefixRow } from "../shared/files/file-prefix.js";
import { parseKey } from "../shared/keys/key-identity.js";
import { isNonBlank, parseTime } from "../shared/table/cells.js";
import {
  applyColumnOptions,
  findHeader,
  type Header,
  type TableLayout,
  scoreHeaderMatch,
  COMMON_COLUMN_TITLES,
} from "../shared/table/header.js";
import { mergeDelimiterKey } from "../shared/table/unquoted-keys.js";
import type { SourceFile, TableOptions } from "../types.js";
import { parseDirection } from "./direction.js";

export type Column = "user" | "session" | "key" | "direction" | "time";

const LAYOUT: TableLayout<Column> = {
  titles: {
    user: COMMON_COLUMN_TITLES.user,
    session: COMMON_COLUMN_TITLES.session,
    key: COMMON_COLUMN_TITLES.key,
    direction: ["direction", "eventtype", "keyevent", "event", "action", "type", "state"],
    time: ["time", "timestamp", "unixtimestamp", "eventtime", "datetime"],
  },
  optionalColumns: ["user", "session"],
  timeColumns: ["time"],
};

/** Every permutation of the cell indices of key, direction and time. */
const COLUMN_ORDERS = ["012", "021", "102", "120", "201", "210"].map((order) => [...order].map(Number));

/** One key-down and one key-up event. */
const MIN_ROW_COUNT = 2;

/** Below 1, so that a single invalid row is reported with its line instead of making the format undetectable. */
const MIN_MATCHING_ROW_FRACTION = 0.75;
const MIN_KNOWN_KEY_FRACTION = 0.5;

export function scoreEventTableMatch(prefix: FilePrefix, options: TableOptions): number {
  return inferHeader(prefix) ? 1 : scoreHeaderMatch(prefix, applyColumnOptions(LAYOUT, options));
}

export function detectHeader(source: SourceFile): Header<Column> {
  return inferHeader(source.prefix) ?? findHeader(source, applyColumnOptions(LAYOUT, source.tableOptions));
}

/**
 * Infers the columns of a headerless table with three cells per row. Exactly one column order must match the first
 * rows.
 */
function inferHeader(prefix: FilePrefix): Header<Column> | undefined {
  for (const { dialect } of prefix.rows.filter(({ line }) => line === prefix.rows[0].line)) {
    const rows = prefix.rows.filter((row) => row.dialect.delimiter === dialect.delimiter && row.cells.some(isNonBlank));
    const findOrders = (codes: TableOptions["keyCodes"]): number[][] =>
      COLUMN_ORDERS.filter((order) => matchesColumnOrder(rows, order, codes));
    // Numeric keys are tried last, since times are numbers too.
    const namedOrders = findOrders(undefined);
    const orders = namedOrders.length > 0 ? namedOrders : findOrders("browser");
    if (rows.length < MIN_ROW_COUNT || orders.length !== 1) continue;
    const [key, direction, time] = orders[0];
    const columns = { user: -1, session: -1, key, direction, time };
    return { dialect, line: 0, cells: ["", "", ""], columns, titles: {} };
  }
  return undefined;
}

function matchesColumnOrder(
  rows: readonly PrefixRow[],
  [keyIndex, directionIndex, timeIndex]: number[],
  keyCodes: TableOptions["keyCodes"],
): boolean {
  const cellRows = rows.map(({ cells, dialect }) =>
    mergeDelimiterKey(cells, { keyIndex, columnCount: 3 }, dialect.delimiter),
  );
  const isEvent = (cells: string[] = []): boolean =>
    cells.length === 3 &&
    !!parseDirection(cells[directionIndex]) &&
    Number.isFinite(parseTime(cells[timeIndex].trim()));
  const eventRows = cellRows.filter(isEvent);
  return (
    isEvent(cellRows[0]) &&
    eventRows.length > MIN_MATCHING_ROW_FRACTION * rows.length &&
    eventRows.filter((cells) => parseKey(cells[keyIndex], keyCodes)).length > MIN_KNOWN_KEY_FRACTION * eventRows.length
  );
}
