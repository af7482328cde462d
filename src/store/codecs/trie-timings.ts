// The column `TrieNode.timings`: for each instance of the word, its holds and then its flights, as little-endian float64.
import type { WordInstance } from "../../engine/context-tree/words.js";

const INTERVAL_BYTES = 8;

export function encodeTrieTimings(instances: readonly WordInstance[]): Buffer {
  const intervals = instances.flatMap(({ holds, flights }) => [...holds, ...flights]);
  const bytes = Buffer.alloc(intervals.length * INTERVAL_BYTES);
  intervals.forEach((interval, index) => bytes.writeDoubleLE(interval, index * INTERVAL_BYTES));
  return bytes;
}

/** Decodes the concatenated `timings` of several rows. Row `i` has the word `paths[i]` and `byteCounts[i]` bytes. */
export function decodeTrieTimings(
  paths: readonly string[],
  byteCounts: readonly number[],
  timings: Uint8Array,
): WordInstance[] {
  const view = new DataView(timings.buffer, timings.byteOffset, timings.length);
  let offset = 0;
  const readIntervals = (count: number): number[] => {
    const intervals: number[] = [];
    for (; intervals.length < count; offset += INTERVAL_BYTES) intervals.push(view.getFloat64(offset, true));
    return intervals;
  };
  const instances: WordInstance[] = [];
  paths.forEach((text, rowIndex) => {
    const letterCount = Array.from(text).length;
    const endOffset = offset + byteCounts[rowIndex];
    while (offset < endOffset) {
      instances.push({ text, holds: readIntervals(letterCount), flights: readIntervals(letterCount - 1) });
    }
  });
  return instances;
}
