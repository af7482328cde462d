import {
  type Decider,
  DECIDERS,
  type PaperResult,
  RECURSIONS,
  type SettingResult,
} from "../../engine/evaluation/protocols/paper.js";
import type { Cell } from "../output.js";
import { formatPercent, formatInterval, type Presentation, type Table } from "./report.js";

/** The labels used in the paper. */
const DECIDER_LABELS: Record<Decider, string> = {
  mean: "gdm",
  median: "gdmed",
  weightedMean: "gdwm",
  weightedMedian: "gdwmed",
  voting: "Voting",
};

const SESSION_SUBSETS = [
  { key: "allSessions", label: "all sessions" },
  { key: "enoughWords", label: "over 50 words found" },
] as const;

export function presentPaper({ draws, users, seed, defaults, trigraphs, grid }: PaperResult): Presentation {
  const summary = {
    caption: `${draws} draws of ${users} users, seed ${seed}`,
    head: ["Method", "Sessions a draw", "Identified", "FRR", "Wilson's 95% interval", "FAR"],
    rows: [...buildSummaryRows("Context tree", defaults), ...buildSummaryRows("Trigraphs", trigraphs)],
  };
  return { tables: [summary, ...SESSION_SUBSETS.map((subset) => buildGridTable(grid, subset))] };
}

function buildGridTable(grid: readonly SettingResult[], { key, label }: (typeof SESSION_SUBSETS)[number]): Table {
  return {
    caption: `Identified by word length, ${label}`,
    head: ["Decided by", "Recursion", ...new Set(grid.map(formatWordLengths))],
    rows: DECIDERS.flatMap((decider) =>
      RECURSIONS.map((recursion) => {
        const cells = grid.filter((cell) => cell.recursion === recursion);
        return [
          DECIDER_LABELS[decider],
          recursion,
          ...cells.map((cell) => formatPercent(cell[key]?.identified[decider])),
        ];
      }),
    ),
  };
}

function buildSummaryRows(method: string, result: SettingResult): Cell[][] {
  return SESSION_SUBSETS.map(({ key, label }) => {
    const accuracy = result[key];
    return [
      `${method}, ${label}`,
      accuracy?.sessions.toFixed(1) ?? 0,
      formatPercent(accuracy?.identified.voting),
      formatPercent(accuracy?.falseRejectionRate),
      formatInterval(accuracy?.interval),
      formatPercent(accuracy?.falseAcceptanceRate, 3),
    ];
  });
}

function formatWordLengths({ minWordLength, maxWordLength }: SettingResult): string {
  return maxWordLength === null ? `${minWordLength} or more` : `${minWordLength} to ${maxWordLength}`;
}
