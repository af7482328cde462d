import { unparse } from "papaparse/papaparse.min.js";
import type { VNode } from "preact";
import { downloadFile } from "../../shared/download.js";
import { useAction } from "../../shared/use-action.js";
import { ActionButton } from "./ActionButton.js";

export type CsvRow = Record<string, string | number | boolean | null | undefined>;

/** Matches a cell that a spreadsheet would evaluate. Papa Parse's default pattern misses formulas with a line break. */
const FORMULA_PATTERN = /^[=+\-@\t\r]/;
/** Excel reads a CSV file as UTF-8 only if it starts with this. */
const BYTE_ORDER_MARK = "\uFEFF";

/** A spreadsheet that splits at semicolons or tabs reads what follows one as a cell, even between quotes. */
const EMBEDDED_FORMULA_PATTERN = /(?<=[;\t] ?)(?=[=+\-@])|(?<=\n)(?=[=@])/g;

function escapeEmbeddedFormulas(row: CsvRow): CsvRow {
  const escapeCell = (cell: CsvRow[string]): CsvRow[string] =>
    typeof cell === "string" ? cell.replace(EMBEDDED_FORMULA_PATTERN, "'") : cell;
  return Object.fromEntries(Object.entries(row).map(([column, cell]) => [column, escapeCell(cell)]));
}

function downloadCsv(name: string, rows: CsvRow[]): void {
  const csv = unparse(rows.map(escapeEmbeddedFormulas), {
    escapeFormulae: FORMULA_PATTERN,
    quotes: (cell) => typeof cell === "string",
  });
  downloadFile(`${name}.csv`, new Blob([BYTE_ORDER_MARK, csv], { type: "text/csv" }));
}

export function ExportButton({ name, loadRows }: { name: string; loadRows(): CsvRow[] | Promise<CsvRow[]> }): VNode {
  const action = useAction(async () => {
    const rows = await loadRows();
    if (rows.length === 0) throw new Error("There is nothing to export, since the list is empty.");
    downloadCsv(name, rows);
  });
  return <ActionButton action={action}>{action.isBusy ? "Exporting…" : `Export ${name} as CSV`}</ActionButton>;
}
