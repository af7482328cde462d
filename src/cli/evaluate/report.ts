import type { ErrorCurve } from "../../engine/evaluation/metrics/error-curve.js";
import type { Interval } from "../../engine/evaluation/metrics/interval.js";
import type { Estimate } from "../../engine/evaluation/metrics/resampling.js";
import { type Cell, replaceControlCharacters, printTable } from "../output.js";

export interface Table {
  caption: string;
  head: string[];
  rows: Cell[][];
}

export interface Series<Points> {
  label: string;
  points: Points;
}

export type Plot =
  | { kind: "DET"; caption: string; series: Series<ErrorCurve>[] }
  | { kind: "CMC"; caption: string; series: Series<number[]>[] };

/** A protocol's result, formatted for the terminal and the HTML report. Only the HTML report shows the plots. */
export interface Presentation {
  tables: Table[];
  plots?: Plot[];
}

export interface Section extends Presentation {
  title: string;
  summary: string;
}

export type Column<Row> = [heading: string, cellOf: (row: Row) => Cell];

export const INTERVALS_NOTE = "In brackets are 95% intervals, from resampling the people.";

export function buildTable<Row>(caption: string, rows: readonly Row[], columns: readonly Column<Row>[]): Table {
  return {
    caption,
    head: columns.map(([heading]) => heading),
    rows: rows.map((row) => columns.map(([, getCell]) => getCell(row))),
  };
}

export function printSection({ title, summary, tables }: Section): void {
  console.log(`\n${title}\n${summary}`);
  for (const { caption, head, rows } of tables) {
    console.log(`\n${replaceControlCharacters(caption)}`);
    printTable(head, rows);
  }
}

export function formatPercent(fraction: number | null | undefined, decimalCount = 2): string | null {
  return typeof fraction === "number" ? `${(100 * fraction).toFixed(decimalCount)}%` : null;
}

export function formatInterval(interval: Interval | null | undefined): string | null {
  return interval ? `${(100 * interval.low).toFixed(1)}–${(100 * interval.high).toFixed(1)}` : null;
}

export function formatEstimate(rate: Estimate | null): string | null {
  return rate && `${formatPercent(rate.value)} (${formatInterval(rate)})`;
}
