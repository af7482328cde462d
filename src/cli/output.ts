import { Presets, SingleBar } from "cli-progress";
import Table from "cli-table3";

export type Cell = string | number | null;
export type ProgressCallback = (completed: number, total: number) => void;

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

/** Replaces control characters, which a terminal would interpret as commands, with U+FFFD. */
export function replaceControlCharacters(text: string): string {
  return text.replace(/\p{Cc}/gu, "\uFFFD");
}

export function printTable(columnTitles: string[], rows: Cell[][]): void {
  const table = new Table({ head: columnTitles, style: { head: [], border: [], compact: true } });
  for (const row of rows) table.push(row.map((cell) => replaceControlCharacters(String(cell ?? "–"))));
  console.log(table.toString());
}

/** Runs `task` with a progress bar. The bar is written to standard error, and only if that is a terminal. */
export async function runWithProgressBar<T>(
  label: string,
  task: (onProgress: ProgressCallback) => T | Promise<T>,
): Promise<T> {
  const format = `${label} {bar} {percentage}% {eta_formatted}`;
  const bar = new SingleBar({ format, clearOnComplete: true }, Presets.shades_classic);
  bar.start(1, 0);
  try {
    return await task((completed, total) => {
      bar.setTotal(total);
      bar.update(completed);
    });
  } finally {
    bar.stop();
  }
}
