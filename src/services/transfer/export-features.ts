import { computeDifficulties } from "../../engine/features/difficulty.js";
import { computeOverallFeatures } from "../../engine/features/overall.js";
import { summarizeSeries } from "../../engine/features/summary.js";
import { type Series, computeSlopes, TIMING_EXTRACTORS } from "../../engine/features/timings.js";
import { computeWaveletCoefficients } from "../../engine/features/wavelet.js";
import { repair } from "../../engine/keystrokes/repair.js";
import type { Keystroke, Typing } from "../../engine/keystrokes/types.js";
import { loadExportableStreams } from "./export-events.js";
import { type ExportRow, type ExportTable, ID_COLUMNS } from "./export-sessions.js";

/** Only the coarsest coefficients are exported. The full transform has one per keystroke, too many for a row. */
const WAVELET_COEFFICIENT_COUNT = 8;

/** The features of an empty session supply the column names. */
const EMPTY_TYPING = repair([]);

function computeSessionRow(typing: Typing): ExportRow {
  const { keystrokes } = typing;
  const row: ExportRow = { keystrokes: keystrokes.length, ...computeOverallFeatures(typing) };
  for (const [timing, extractSeries] of Object.entries(TIMING_EXTRACTORS)) {
    const series = extractSeries(keystrokes);
    for (const [statistic, value] of Object.entries(summarizeSeries(keystrokes, series))) {
      row[`${timing}_${statistic}`] = value;
    }
    const coefficients = computeWaveletCoefficients(series);
    for (let index = 0; index < WAVELET_COEFFICIENT_COUNT; index++) {
      row[`${timing}_wavelet${index}`] = coefficients[index] ?? null;
    }
  }
  return row;
}

function computeSeriesByColumn(keystrokes: readonly Keystroke[]): Record<string, Series> {
  const columns: Record<string, Series> = { difficulty: computeDifficulties(keystrokes) };
  for (const [timing, extractSeries] of Object.entries(TIMING_EXTRACTORS)) {
    columns[timing] = extractSeries(keystrokes);
    columns[`${timing}_slope`] = computeSlopes(keystrokes, columns[timing]);
  }
  return columns;
}

function computeKeystrokeRows({ keystrokes }: Typing): ExportRow[] {
  const columns = Object.entries(computeSeriesByColumn(keystrokes));
  return keystrokes.map(({ stream, code, character }, position) => {
    const row: ExportRow = { position, stream, code, character };
    for (const [column, series] of columns) row[column] = series[position];
    return row;
  });
}

function createFeatureTable(
  name: string,
  columns: string[],
  computeRows: (typing: Typing) => ExportRow[],
): ExportTable {
  return {
    name,
    columns: [...ID_COLUMNS, ...columns],
    async loadRows(app, session) {
      const streams = await loadExportableStreams(app, session);
      return typeof streams === "string"
        ? streams
        : computeRows(repair(streams)).map((row) => ({ ...session.externalIds, ...row }));
    },
  };
}

export const SESSION_FEATURES_TABLE = createFeatureTable(
  "features",
  Object.keys(computeSessionRow(EMPTY_TYPING)),
  (typing) => [computeSessionRow(typing)],
);

export const KEYSTROKE_FEATURES_TABLE = createFeatureTable(
  "keystrokes",
  ["position", "stream", "code", "character", ...Object.keys(computeSeriesByColumn([]))],
  computeKeystrokeRows,
);
