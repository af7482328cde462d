// This uses Papa Parse although csv-parse has backpressure, line numbers and a row length limit built in:
// - Speed. Reading a table of 6.8 million events takes 10.5 s of CPU time. With csv-parse 7.0 it takes 36 s, which
//   would put `import` below its target in docs/speed.md, or 19 s without line numbers.
// - Quotes. csv-parse either rejects a quotation mark inside an unquoted cell, which key columns contain, or, with
//   `relax_quotes`, also accepts text after a closing quotation mark, which must be reported.
import { Readable } from "node:stream";
import Papa from "papaparse";
import { InputError } from "../../input-error.js";

export interface Dialect {
  delimiter: string;
  newline: "\n" | "\r";
  /** True if a quotation mark is an ordinary character and never quotes a cell. */
  hasLiteralQuotes?: boolean;
  /** In characters. Default: DEFAULT_MAX_ROW_LENGTH. */
  maxRowLength?: number;
}

export interface Row {
  cells: string[];
  /** The 1-based line on which the row starts. */
  line: number;
}

/** Bounds memory: an unclosed quotation mark would make the rest of the file one cell. */
const DEFAULT_MAX_ROW_LENGTH = 1_000_000;

/** Yields the rows of `text` in batches, because awaiting each row would cost more than parsing it. */
export async function* readDelimitedRows(
  path: string,
  text: AsyncIterable<string>,
  dialect: Dialect,
): AsyncGenerator<Row[]> {
  const { maxRowLength = DEFAULT_MAX_ROW_LENGTH } = dialect;
  let line = 1;
  for await (const { data, errors, pendingLength } of parseChunks(text, dialect)) {
    const invalidRowIndex = errors[0]?.row;
    const rows = data.map((cells, index) => {
      if (index === invalidRowIndex) throw new InputError(path, line, "a quotation mark is misplaced or never closed.");
      dropCarriageReturn(cells);
      const row = { cells, line };
      line += countLines(cells, dialect.newline);
      return row;
    });
    yield rows;
    if (pendingLength > maxRowLength) {
      throw new InputError(
        path,
        line,
        `the row has over ${maxRowLength} characters. Is a quotation mark never closed?`,
      );
    }
  }
}

/** `pendingLength` is the number of characters read that are not yet part of a complete row. */
type ParsedChunk = Papa.ParseResult<string[]> & { pendingLength: number };

function parseChunks(
  text: AsyncIterable<string>,
  { delimiter, newline, hasLiteralQuotes }: Dialect,
): AsyncIterable<ParsedChunk> {
  let readLength = 0;
  const input = Readable.from(text, { highWaterMark: 1 }).on("data", (chunk: string) => (readLength += chunk.length));
  const output = new Readable({ objectMode: true, highWaterMark: 1, read: () => input.resume() });
  output.on("close", () => input.destroy());
  Papa.parse<string[]>(input, {
    delimiter,
    newline,
    fastMode: hasLiteralQuotes || undefined,
    chunk: (result) => output.push({ ...result, pendingLength: readLength - result.meta.cursor }) || input.pause(),
    complete: () => output.push(null),
    error: (error) => output.destroy(error),
  });
  return output;
}

function dropCarriageReturn(cells: string[]): void {
  const lastIndex = cells.length - 1;
  if (cells[lastIndex].endsWith("\r")) cells[lastIndex] = cells[lastIndex].slice(0, -1);
}

function countLines(cells: readonly string[], newline: string): number {
  let lineCount = 1;
  for (const cell of cells) if (cell.includes(newline)) lineCount += cell.split(newline).length - 1;
  return lineCount;
}
