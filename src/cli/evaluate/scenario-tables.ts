import { groups } from "d3-array";
import type { Estimate } from "../../engine/evaluation/metrics/resampling.js";
import type { ScenarioRow } from "../../engine/evaluation/protocols/scenarios.js";
import { buildTable, type Column, formatEstimate, type Presentation } from "./report.js";

const COLUMNS: Column<ScenarioRow>[] = [
  ["Class size", (row) => row.classSize],
  ["Scenario", (row) => row.scenario],
  ["Text typed by", (row) => row.author],
  ["Uploaded", (row) => row.upload],
  ["Essays", (row) => row.trials],
  ["MATCH", (row) => formatEstimate(row.matched)],
  ["Any part MISMATCH", (row) => formatEstimate(row.marked)],
  ["Queued", (row) => formatEstimate(row.queued)],
];

const CHANGE_COLUMN: Column<ScenarioRow> = [
  "Change in points",
  ({ queuedChange }) => queuedChange && formatChange(queuedChange),
];

export function presentScenarios(rows: readonly ScenarioRow[]): Presentation {
  const columns = rows.some(({ queuedChange }) => queuedChange) ? [...COLUMNS, CHANGE_COLUMN] : COLUMNS;
  const tables = groups(rows, ({ group }) => group).map(([group, groupRows]) =>
    buildTable(`Results by scenario: ${group}`, groupRows, columns),
  );
  return { tables };
}

function formatChange({ value, low, high }: Estimate): string {
  const formatPoints = (fraction: number): string => `${fraction > 0 ? "+" : ""}${(100 * fraction).toFixed(1)}`;
  return `${formatPoints(value)} (${formatPoints(low)} to ${formatPoints(high)})`;
}
