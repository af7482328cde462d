import Papa from "papaparse";
import type { Dialect, Row } from "../table/delimited-text.js";
import { readText } from "./text-file.js";

const DELIMITERS = [",", ";", "\t", "|", " "];

/** A header must be within this many lines of the start. Titles and notes may precede it. */
const PREFIX_LINE_COUNT = 50;
const PREFIX_CHARACTER_COUNT = 65_536;

export interface PrefixRow extends Row {
  dialect: Dialect;
  /** The cells in lower case, without spaces or punctuation. Empty for an ignored column. */
  titles: string[];
}

/** The start of a file, used to detect its format and header. */
export interface FilePrefix {
  text: string;
  /** One row for each of the first lines and each delimiter that the line contains. */
  rows: PrefixRow[];
}

export async function readFilePrefix(
  path: string,
  encoding?: string,
  ignoredColumns: readonly string[] = [],
): Promise<FilePrefix> {
  let text = "";
  for await (const chunk of readText({ path, encoding }, { isLenient: true })) {
    text += chunk;
    if (text.length >= PREFIX_CHARACTER_COUNT) break;
  }
  const newline = text.trimEnd().includes("\n") || !text.includes("\r") ? "\n" : "\r";
  const ignoredTitles = ignoredColumns.map(normalizeTitle);
  const rows = text
    .split(newline, PREFIX_LINE_COUNT)
    .flatMap((line, index) =>
      DELIMITERS.filter((delimiter) => line.includes(delimiter)).map((delimiter) =>
        splitLine(line, index + 1, { delimiter, newline }, ignoredTitles),
      ),
    );
  return { text, rows };
}

export function normalizeTitle(cell: string): string {
  return cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function splitLine(text: string, line: number, dialect: Dialect, ignoredTitles: readonly string[]): PrefixRow {
  const cells = Papa.parse<string[]>(text.trimEnd(), { delimiter: dialect.delimiter }).data[0] ?? [];
  const titles = cells.map(normalizeTitle).map((title) => (ignoredTitles.includes(title) ? "" : title));
  return { cells, line, dialect, titles };
}
