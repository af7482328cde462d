// The encodings of every table of `keywitness export`.
import Papa from "papaparse";
import { toCell } from "./cells.js";

type RowBatches = AsyncIterable<Record<string, unknown>[]>;
type RowEncoder = (rowBatches: RowBatches, columns: readonly string[]) => AsyncIterable<string>;

export const ROW_ENCODERS = { csv: encodeCsv, jsonl: encodeJsonLines } satisfies Record<string, RowEncoder>;
export type RowEncoding = keyof typeof ROW_ENCODERS;

async function* encodeCsv(rowBatches: RowBatches, columns: readonly string[]): AsyncGenerator<string> {
  yield `${columns.join(",")}\n`;
  for await (const rows of rowBatches) {
    const cells = rows.map((row) => columns.map((column) => toCell(row[column])));
    if (cells.length > 0) yield `${Papa.unparse(cells, { newline: "\n", quotes: shouldQuoteCell })}\n`;
  }
}

/** A spreadsheet that splits at semicolons would read the text after one as a separate cell, possibly a formula. */
function shouldQuoteCell(cell: string): boolean {
  return cell.includes(";");
}

async function* encodeJsonLines(rowBatches: RowBatches): AsyncGenerator<string> {
  for await (const rows of rowBatches) yield rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}
