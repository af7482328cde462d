import Table from "cli-table3";

/** One row of the report. The property names are keys of the `--json` output. */
export interface Figure {
  work: string;
  value: number;
  unit: string;
  /** Measured in the same run, in the same unit. */
  baseline?: { name: string; value: number };
  /** A bound on the ratio `value / baseline.value`, or on `value` if there is no baseline. */
  target?: { atMost: number } | { atLeast: number };
}

function getComparedValue({ value, baseline }: Figure): number {
  return baseline ? value / baseline.value : value;
}

/** Returns null if the figure has no target. */
export function isTargetMet(figure: Figure): boolean | null {
  const { target } = figure;
  if (!target) return null;
  return "atMost" in target ? getComparedValue(figure) <= target.atMost : getComparedValue(figure) >= target.atLeast;
}

function formatNumber(value: number): string {
  return value.toLocaleString("en", value < 1_000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

function formatOutcome(figure: Figure): string {
  const { target, baseline } = figure;
  if (!target) return "";
  const bound = "atMost" in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`;
  return `${bound}${baseline ? "×" : ""}: ${isTargetMet(figure) ? "met" : "MISSED"}`;
}

export function toTableCells(figure: Figure): string[] {
  const { work, value, unit, baseline } = figure;
  const comparison = baseline
    ? [`${formatNumber(baseline.value)} (${baseline.name})`, `${formatNumber(getComparedValue(figure))}×`]
    : ["", ""];
  return [work, `${formatNumber(value)} ${unit}`, ...comparison, formatOutcome(figure)];
}

export function printFigures(title: string, figures: readonly Figure[]): void {
  const head = ["Work", "Measured", "Baseline", "Ratio", "Target"];
  const table = new Table({ head, style: { head: [], border: [], compact: true } });
  table.push(...figures.map(toTableCells));
  console.log(`${title}\n${table.toString()}`);
}
