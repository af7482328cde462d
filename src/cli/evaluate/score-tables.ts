/** Tables and plots for any protocol that ranks candidates or scores claims. */
import { groups } from "d3-array";
import type { Condition } from "../../engine/evaluation/conditions.js";
import type { IdentificationMetrics } from "../../engine/evaluation/metrics/identification.js";
import type { VerificationMetrics } from "../../engine/evaluation/metrics/verification.js";
import type { Grouped } from "../../engine/evaluation/study.js";
import { type Column, formatEstimate, type Presentation, type Series, buildTable } from "./report.js";

export const CONDITION_COLUMNS: Column<Condition>[] = [
  ["Enrolled sessions", (row) => row.enrolledSessions],
  ["Class size", (row) => row.classSize],
  ["Keystrokes", (row) => row.keystrokes],
];

/** `settingColumns` distinguish the runs of the protocol. Each run has its own plot. */
export function presentIdentification<Row extends Grouped<IdentificationMetrics>>(
  rows: readonly Row[],
  settingColumns: readonly Column<Row>[],
): Presentation {
  const table = buildTable("Where the typist was ranked", rows, [
    ...settingColumns,
    ["Users", (row) => row.group],
    ["Probes", (row) => row.probes],
    ["Wrong first candidate", (row) => formatEstimate(row.wrong)],
    ...[1, 5, 10].map((rank): Column<Row> => [`Rank ${rank}`, (row) => formatEstimate(row.withinRank[rank - 1])]),
  ]);
  const curves = groupCurvesBySetting(rows, settingColumns, (row) => row.withinRank.map(({ value }) => value));
  return { tables: [table], plots: curves.map((plot) => ({ kind: "CMC", ...plot })) };
}

export function presentVerification<Row extends Grouped<VerificationMetrics>>(
  rows: readonly Row[],
  settingColumns: readonly Column<Row>[],
): Presentation {
  const table = buildTable("Equal error rates, and false rejections at a given rate of false acceptances", rows, [
    ...settingColumns,
    ["Users", (row) => row.group],
    ["Genuine", (row) => row.genuineTrials],
    ["Impostor", (row) => row.impostorTrials],
    ["EER, one threshold", (row) => formatEstimate(row.eer)],
    ["EER per person", (row) => formatEstimate(row.eerPerPerson)],
    ["FRR at FAR 1%", (row) => formatEstimate(row.frrAtFarOf1In100)],
    ["FRR at FAR 0.1%", (row) => formatEstimate(row.frrAtFarOf1In1000)],
  ]);
  const curves = groupCurvesBySetting(rows, settingColumns, (row) => row.curve);
  return { tables: [table], plots: curves.map((plot) => ({ kind: "DET", ...plot })) };
}

function groupCurvesBySetting<Row extends { group: string }, Points>(
  rows: readonly Row[],
  settingColumns: readonly Column<Row>[],
  getPoints: (row: Row) => Points,
): { caption: string; series: Series<Points>[] }[] {
  const formatCaption = (row: Row): string =>
    settingColumns.map(([heading, getCell]) => `${heading}: ${getCell(row)}`).join(". ");
  return groups(rows, formatCaption).map(([caption, settingRows]) => ({
    caption,
    series: settingRows.map((row) => ({ label: row.group, points: getPoints(row) })),
  }));
}
