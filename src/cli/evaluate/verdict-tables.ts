import { greatest, groups } from "d3-array";
import type { ReliabilityBin } from "../../engine/evaluation/metrics/calibration.js";
import type { PassagesRow } from "../../engine/evaluation/protocols/passages.js";
import type { SharedTypistsRow } from "../../engine/evaluation/protocols/shared-typists.js";
import type { VerdictMetrics, VerdictsRow } from "../../engine/evaluation/protocols/verdicts.js";
import { EVERYONE } from "../../engine/evaluation/study.js";
import { type Column, formatEstimate, formatPercent, type Presentation, type Table, buildTable } from "./report.js";
import { CONDITION_COLUMNS } from "./score-tables.js";

export const VERDICT_COLUMNS: Column<VerdictMetrics>[] = [
  ["Genuine\ntrials", (row) => row.honest.trials],
  ["MISMATCH\n(FRR)", (row) => formatEstimate(row.honest.MISMATCH)],
  ["MATCH", (row) => formatPercent(row.honest.MATCH.value, 1)],
  ["INCONCL.", (row) => formatPercent(row.honest.INCONCLUSIVE.value, 1)],
  ["INSUFF.", (row) => formatPercent(row.honest.INSUFFICIENT_DATA.value, 1)],
  ["Impostor\ntrials", (row) => row.stranger.trials],
  ["MATCH\n(FAR)", (row) => formatEstimate(row.stranger.MATCH)],
  ["MISMATCH", (row) => formatPercent(row.stranger.MISMATCH.value, 1)],
  ["INCONCL.", (row) => formatPercent(row.stranger.INCONCLUSIVE.value, 1)],
  ["INSUFF.", (row) => formatPercent(row.stranger.INSUFFICIENT_DATA.value, 1)],
  ["Cllr", ({ cllr }) => `${cllr.value.toFixed(3)} (${cllr.low.toFixed(2)}–${cllr.high.toFixed(2)})`],
];

export function presentVerdicts(rows: readonly VerdictsRow[]): Presentation {
  const tables = groups(rows, ({ group }) => group).map(([group, groupRows]) =>
    buildTable(`Verdicts on genuine and impostor trials: ${group}`, groupRows, [
      ...CONDITION_COLUMNS,
      ...VERDICT_COLUMNS,
    ]),
  );
  return { tables: [...tables, buildReliabilityTable(rows)] };
}

/** Shows only the largest class size, to keep the table short. The JSON output has the bins of every row. */
function buildReliabilityTable(rows: readonly VerdictsRow[]): Table {
  const maxClassSize = greatest(rows, ({ classSize }) => classSize)?.classSize;
  const bins = rows
    .filter(({ group, classSize }) => group === EVERYONE.name && classSize === maxClassSize)
    .flatMap((row) => row.reliability.map((bin) => ({ ...row, ...bin })));
  return buildTable(
    "Reliability: where scores are well calibrated, the observed log10 ratio lies in the stated band",
    bins,
    [
      ...CONDITION_COLUMNS,
      ["Stated", formatBinRange],
      ["Genuine trials", (bin) => bin.genuineTrials],
      ["Impostor trials", (bin) => bin.impostorTrials],
      ["Observed", (bin) => bin.observed?.toFixed(2) ?? null],
    ],
  );
}

function formatBinRange({ from, to }: ReliabilityBin): string {
  if (from === null) return `below ${to}`;
  return to === null ? `${from} or more` : `${from} to ${to}`;
}

export function presentPassages(rows: readonly PassagesRow[]): Presentation {
  const table = buildTable("What was made of each kind of document", rows, [
    ["Class size", (row) => row.classSize],
    ["Document", (row) => row.kind],
    ["Users", (row) => row.group],
    ["Documents", (row) => row.documents],
    ["Mean keystrokes", (row) => Math.round(row.meanKeystrokes)],
    ["Passage found", (row) => formatEstimate(row.found)],
    ["Any part MISMATCH", (row) => formatEstimate(row.marked)],
    ["Plain MATCH", (row) => formatEstimate(row.matched)],
  ]);
  return { tables: [table] };
}

export function presentSharedTypists(rows: readonly SharedTypistsRow[]): Presentation {
  const table = buildTable("Pairs of works that were put in one group", rows, [
    ["Users", (row) => row.group],
    ["Pairs by one typist", (row) => row.samePairs],
    ["Grouped", (row) => formatEstimate(row.sameGrouped)],
    ["Pairs by two typists", (row) => row.differentPairs],
    ["Grouped", (row) => formatEstimate(row.differentGrouped)],
  ]);
  return { tables: [table] };
}
