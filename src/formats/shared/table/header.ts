import { type FilePrefix, normalizeTitle, type PrefixRow } from "../files/file-prefix.js";
import { InputError } from "../../input-error.js";
import { COLUMN_ROLES, type ColumnRole, type SourceFile, type TableOptions, type TimeUnit } from "../../types.js";
import type { Dialect } from "./delimited-text.js";

/** The columns of a table format. */
export interface TableLayout<Column extends string> {
  /** The accepted titles of each column in order of preference, in lower case and without spaces or punctuation. */
  titles: Record<Column, readonly string[]>;
  optionalColumns?: readonly NoInfer<Column>[];
  /** The time columns, whose title may end in a unit, as in `press (ms)` or `release_s`. */
  timeColumns?: readonly NoInfer<Column>[];
  /** The titles of further columns, whose values are appended to the column's. */
  joinedTitles?: Partial<Record<NoInfer<Column>, readonly string[]>>;
}

export interface Header<Column extends string> {
  dialect: Dialect;
  /** 0 if the table has no header. */
  line: number;
  cells: string[];
  /** The cell index of each column, or -1 for an absent optional column. */
  columns: Record<Column, number>;
  /** The cell indices of `TableLayout.joinedTitles`. */
  joinedIndices?: Partial<Record<Column, number[]>>;
  /** The layout title that each column matched. */
  titles: Partial<Record<Column, string>>;
  /** The time unit, if a title declares one. */
  unit?: TimeUnit;
}

/** Shared by the keystroke table and event table formats. */
export const COMMON_COLUMN_TITLES = {
  user: ["user", "participant", "subject", "student", "person", "typist"].flatMap((noun) => [
    noun,
    `${noun}id`,
    `${noun}name`,
  ]),
  session: ["session", "sessionid", "sessionindex", "sitting", "sample", "sampleid"],
  key: ["code", "keycode", "key", "keyname"],
};

const UNIT_BY_SUFFIX = new Map<string, TimeUnit>([
  ...["ms", "msec", "millis", "milliseconds"].map((name) => [name, "ms"] as const),
  ...["s", "sec", "secs", "seconds"].map((name) => [name, "s"] as const),
  ...["us", "μs", "micros", "microseconds"].map((name) => [name, "us"] as const),
  ...["ns", "nanos", "nanoseconds"].map((name) => [name, "ns"] as const),
]);

/** Creates a layout in which every column is required and its name is its only title. */
export function createLayout<Column extends string>(columns: readonly Column[]): TableLayout<Column> {
  const titles = columns.map((column) => [column, [normalizeTitle(column)]]);
  return { titles: Object.fromEntries(titles) };
}

/** Returns `layout` with the titles of `--column`. A column named there is required, so that a typo is reported. */
export function applyColumnOptions<Column extends string>(
  layout: TableLayout<Column>,
  { columns = {} }: TableOptions,
): TableLayout<Column> {
  const titles = { ...layout.titles };
  const joinedTitles: TableLayout<Column>["joinedTitles"] = {};
  for (const column of Object.keys(titles) as Column[]) {
    const [title, ...otherTitles] = columns[column as ColumnRole]?.map(normalizeTitle) ?? [];
    if (title === undefined) continue;
    titles[column] = [title];
    joinedTitles[column] = otherTitles;
  }
  const optionalColumns = layout.optionalColumns?.filter((column) => !(column in columns));
  return { ...layout, titles, joinedTitles, optionalColumns };
}

/** Returns the fraction of the layout's required columns that the closest header candidate contains. */
export function scoreHeaderMatch<Column extends string>(prefix: FilePrefix, layout: TableLayout<Column>): number {
  return 1 - findClosestHeader(prefix, layout).missingColumns.length / listRequiredColumns(layout).length;
}

/** Returns the first row that contains every required column. That row also determines the delimiter. */
export function findHeader<Column extends string>(
  { path, prefix }: SourceFile,
  layout: TableLayout<Column>,
): Header<Column> {
  const { row, missingColumns } = findClosestHeader(prefix, layout);
  if (row && missingColumns.length === 0) return readHeader(path, row, layout);
  const getTitle = (column: Column): string => (layout.joinedTitles?.[column] ? layout.titles[column][0] : column);
  const role = missingColumns.find((column) => COLUMN_ROLES.some((candidate) => candidate === column));
  const hint = role && layout.joinedTitles ? ` If it has another title, use --column ${role}=TITLE.` : "";
  const reason = `no column is named ${missingColumns.map(getTitle).join(" or ")}. The header should name ${listRequiredColumns(layout).map(getTitle).join(", ")}.${hint}`;
  throw new InputError(path, row?.line ?? 1, reason);
}

function listRequiredColumns<Column extends string>({ titles, optionalColumns }: TableLayout<Column>): Column[] {
  return (Object.keys(titles) as Column[]).filter((column) => !optionalColumns?.includes(column));
}

function findClosestHeader<Column extends string>(
  prefix: FilePrefix,
  layout: TableLayout<Column>,
): { row?: PrefixRow; missingColumns: Column[] } {
  const requiredColumns = listRequiredColumns(layout);
  let closest: { row?: PrefixRow; missingColumns: Column[] } = { missingColumns: requiredColumns };
  for (const row of prefix.rows) {
    // Without this limit, a sentence that mentions the column titles would match as a space-delimited header.
    if (row.dialect.delimiter === " " && row.cells.length > Object.keys(layout.titles).length) continue;
    const missingColumns = requiredColumns.filter((column) => findTitleMatches(row, layout, column).length === 0);
    if (missingColumns.length < closest.missingColumns.length) closest = { row, missingColumns };
    if (missingColumns.length === 0) break;
  }
  return closest;
}

function readHeader<Column extends string>(path: string, row: PrefixRow, layout: TableLayout<Column>): Header<Column> {
  const { dialect, line, cells } = row;
  const joinedIndices: Header<Column>["joinedIndices"] = {};
  const columns = {} as Record<Column, number>;
  const header: Header<Column> = { dialect, line, cells, columns, joinedIndices, titles: {} };
  for (const column of Object.keys(layout.titles) as Column[]) {
    const [match, ...otherMatches]: (TitleMatch | undefined)[] = findTitleMatches(row, layout, column);
    if (otherMatches.length > 0)
      throw new InputError(path, line, `two columns are named ${column}. Remove or rename one.`);
    if (match?.unit && header.unit && match.unit !== header.unit) {
      throw new InputError(path, line, `${layout.timeColumns?.join(" and ")} are in different units.`);
    }
    header.columns[column] = match?.index ?? -1;
    header.titles[column] = match?.title;
    header.unit ??= match?.unit;
    joinedIndices[column] = layout.joinedTitles?.[column]?.map((title) => {
      if (!row.titles.includes(title)) throw new InputError(path, line, `no column is named ${title}.`);
      return row.titles.indexOf(title);
    });
  }
  return header;
}

interface TitleMatch {
  index: number;
  title: string;
  unit: TimeUnit | undefined;
}

/** Returns the cells that match the column's most preferred title among those present in `row`. */
function findTitleMatches<Column extends string>(
  row: PrefixRow,
  layout: TableLayout<Column>,
  column: Column,
): TitleMatch[] {
  const isTimeColumn = layout.timeColumns?.includes(column);
  for (const title of layout.titles[column]) {
    const matches: TitleMatch[] = [];
    row.titles.forEach((cell, index) => {
      const unit = isTimeColumn && cell.startsWith(title) ? UNIT_BY_SUFFIX.get(cell.slice(title.length)) : undefined;
      if (cell === title || unit) matches.push({ index, title, unit });
    });
    if (matches.length > 0) return matches;
  }
  return [];
}
