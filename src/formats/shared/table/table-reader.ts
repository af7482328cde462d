import { InputError } from "../../input-error.js";
import { readText } from "../files/text-file.js";
import type { SessionName, SourceFile } from "../../types.js";
import { isNonBlank, isMissingValue, isMissingName, isRoundedTimestamp, parseNumber, parseTime } from "./cells.js";
import { readDelimitedRows, type Row } from "./delimited-text.js";
import type { Header } from "./header.js";
import { escapeQuoteKeys, mergeDelimiterKey } from "./unquoted-keys.js";

/** Narrower than `isSummaryLabel`, since Sum and Mean are also surnames. */
const TOTAL_LABEL = /^(?:grand )?totals?$/i;

interface TableReaderOptions<Column> {
  /** If true, invalid bytes decode to U+FFFD instead of causing an error. */
  isLenient?: boolean;
  /** The column in which the delimiter and the quotation mark may be unquoted. */
  keyColumn?: Column;
}

/** Reads the rows and cells of a table. Errors give the line and column of the invalid cell. */
export class TableReader<Column extends string> {
  private readonly minCellCount: number;
  private readonly nameByCell = new Map<string, string>();

  constructor(
    private readonly path: string,
    readonly header: Header<Column>,
    private readonly options: TableReaderOptions<NoInfer<Column>> = {},
  ) {
    this.minCellCount = Math.max(...this.listReadIndices()) + 1;
  }

  /** Yields the results of `parseRow` for the data rows, in batches. A result of undefined skips the row. */
  async *readRows<Value>(source: SourceFile, parseRow: (row: Row) => Value | undefined): AsyncGenerator<Value[]> {
    const { dialect, columns, cells } = this.header;
    const { keyColumn } = this.options;
    const keyPosition = keyColumn && { keyIndex: columns[keyColumn], columnCount: cells.length };
    const rawText = readText(source, this.options);
    const text = keyPosition ? escapeQuoteKeys(rawText, keyPosition, dialect) : rawText;
    let isEmpty = true;
    for await (const rows of readDelimitedRows(this.path, text, dialect)) {
      const values: Value[] = [];
      for (const row of rows) {
        if (!this.isDataRow(row)) continue;
        isEmpty = false;
        if (keyPosition) row.cells = mergeDelimiterKey(row.cells, keyPosition, dialect.delimiter);
        this.checkCellCount(row);
        const value = parseRow(row);
        if (value !== undefined) values.push(value);
      }
      yield values;
    }
    if (isEmpty) throw new InputError(this.path, null, "there are no rows below the header.");
  }

  /** Returns the cell indices of the layout's columns, with -1 for an absent one. */
  listReadIndices(): number[] {
    const { columns, joinedIndices = {} } = this.header;
    const indexLists = Object.values<number[] | undefined>(joinedIndices);
    return [...Object.values<number>(columns), ...indexLists.flatMap((indices) => indices ?? [])];
  }

  hasColumn(column: Column): boolean {
    return this.header.columns[column] >= 0;
  }

  getCell(row: Row, column: Column): string {
    return row.cells[this.header.columns[column]];
  }

  /** Returns the cell untrimmed, except for one leading space if the header has a space after the delimiter. */
  readText(row: Row, column: Column): string {
    const cell = this.getCell(row, column);
    const isPadded = this.header.cells[this.header.columns[column]].startsWith(" ");
    return isPadded && cell.startsWith(" ") ? cell.slice(1) : cell;
  }

  /** The values of joined columns are separated by `-`. */
  readName(row: Row, column: Column): string {
    let name = this.parseName(row, column, this.getCell(row, column));
    const joinedIndices = this.header.joinedIndices?.[column];
    if (joinedIndices) for (const index of joinedIndices) name += `-${this.parseName(row, column, row.cells[index])}`;
    return name;
  }

  /** Takes the user or the session from the file name if its column is absent. */
  readSessionName(this: TableReader<Column | "user" | "session">, row: Row, { nameFromPath }: SourceFile): SessionName {
    const user = this.hasColumn("user") ? this.readName(row, "user") : nameFromPath.user;

    return { user, session: this.hasColumn("session") ? this.readName(row, "session") : nameFromPath.session };
  }

  readOptionalTime(row: Row, column: Column): number | null {
    const text = this.getCell(row, column).trim();
    const time = parseTime(text);
    if (Number.isFinite(time)) return time;
    if (isMissingValue(text)) return null;
    if (isRoundedTimestamp(text))
      this.throwInputError(row, `${column} has lost digits, as in a spreadsheet. Import the original file.`);
    return this.throwInputError(
      row,
      `${column} is not a plain number. Write it without a unit or thousands separators, or as an ISO 8601 date.`,
    );
  }

  readTime(row: Row, column: Column): number {
    return this.readOptionalTime(row, column) ?? this.throwInputError(row, `${column} is missing.`);
  }

  readWholeNumber(row: Row, column: Column): number {
    const value = parseNumber(this.getCell(row, column).trim());
    return Number.isSafeInteger(value) && value >= 0
      ? value
      : this.throwInputError(row, `${column} is not a whole number.`);
  }

  throwInputError({ line }: Pick<Row, "line">, reason: string): never {
    throw new InputError(this.path, line, reason);
  }

  private parseName(row: Row, column: Column, cell: string): string {
    const cachedName = this.nameByCell.get(cell);
    if (cachedName !== undefined) return cachedName;
    if (isMissingName(cell.trim())) this.throwInputError(row, `${column} is missing.`);
    // V8 stores `cell` as a slice of the file chunk, so caching it uncopied would retain the whole chunk.
    const copy = structuredClone(cell);
    const name = copy.trim().normalize("NFC");
    // The cache is shared by all columns, and a session may be named "total".
    if (!TOTAL_LABEL.test(name)) this.nameByCell.set(copy, name);
    else if (column === "user") this.throwInputError(row, "this is a row of totals. Remove it.");
    return name;
  }

  /** False for the header and the lines above it, blank rows, and headers repeated by concatenating files. */
  private isDataRow({ cells, line }: Row): boolean {
    const { header, minCellCount } = this;
    if (line <= header.line || !cells.some(isNonBlank)) return false;
    const isTitle = (index: number): boolean => cells[index]?.trim() === header.cells[index].trim();
    return header.line === 0 || !(isTitle(minCellCount - 1) && isTitle(minCellCount - 2));
  }

  private checkCellCount(row: Row): void {
    const { length } = row.cells;
    const columnCount = this.header.cells.length;
    if (length < this.minCellCount || (length > columnCount && row.cells.slice(columnCount).some(isNonBlank))) {
      this.throwInputError(row, `the table has ${columnCount} columns, but this row has ${length} cells.`);
    }
  }
}
