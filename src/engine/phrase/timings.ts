import type { PhraseSample } from "./sample.js";

/** PR is the hold, PP the latency from the previous press, and RP the latency from the previous release. */
export const TIMING_KINDS = ["PR", "PP", "RP"] as const;
export type TimingKind = (typeof TIMING_KINDS)[number];

/** PR, PP and RP of each character in turn. An unknown timing is NaN; an index past the end is also unknown. */
export type Timings = readonly number[];

export function toTimings({ holds, latencies }: PhraseSample): Timings {
  const timings: number[] = [];
  holds.forEach((hold, index) => {
    const latency = latencies[index] ?? NaN;
    timings.push(hold ?? NaN, latency, latency - (holds[index - 1] ?? NaN));
  });
  return timings;
}

export function getTimingKind(index: number): TimingKind {
  return TIMING_KINDS[index % TIMING_KINDS.length];
}

export function isKnown(timing: number | undefined): boolean {
  return Number.isFinite(timing);
}

/** The length of the longest row. Rows of one phrase differ in length when only some end with Enter. */
export function getColumnCount(rows: readonly Timings[]): number {
  return rows.reduce((maxLength, { length }) => Math.max(maxLength, length), 0);
}

/** Transposes `rows`, omitting unknown timings. */
export function toKnownColumns(rows: readonly Timings[]): number[][] {
  return Array.from({ length: getColumnCount(rows) }, (_, index) => rows.map((row) => row[index]).filter(isKnown));
}
