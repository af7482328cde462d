import type { Direction } from "./parameters.js";
import { toTimeline, type Unit } from "./units.js";

/** The sentinel after each unit in `letters`. No node has it as its letter, so every traversal stops there. */
export const END_OF_UNIT = -1;

/** The code points of all units, each unit in the direction of one tree. */
export interface LetterSequence {
  direction: Direction;
  isStraight: boolean;
  letters: Int32Array;
}

/** A probe's distinct units in flat arrays. Each `…Starts` array has an extra last element: the total length. */
export interface PackedProbe {
  /** One for each direction to search. */
  sequences: LetterSequence[];
  /** By unit: the offset of its first letter, which is the same in every sequence. */
  unitStarts: Int32Array;
  /** By unit: the index of its first occurrence. */
  occurrenceStarts: Int32Array;
  /** By occurrence: the index of its word in the probe. */
  wordIndices: Int32Array;
  /** By occurrence: its offset in `timelines`. */
  timelineStarts: Int32Array;
  timelines: Float64Array;
}

export function packProbe(units: readonly Unit[], directions: readonly Direction[]): PackedProbe {
  const occurrences = units.flatMap((unit) => unit.occurrences);
  const timelines = occurrences.map(toTimeline);
  return {
    sequences: directions.map((direction) => buildLetterSequence(units, direction)),
    unitStarts: computePrefixSums(units.map(({ letters }) => letters.length + 1)),
    occurrenceStarts: computePrefixSums(units.map((unit) => unit.occurrences.length)),
    wordIndices: new Int32Array(occurrences.map(({ wordIndex }) => wordIndex)),
    timelineStarts: computePrefixSums(timelines.map(({ length }) => length)),
    timelines: flattenArrays(Float64Array, timelines),
  };
}

function buildLetterSequence(units: readonly Unit[], direction: Direction): LetterSequence {
  const isStraight = direction === "STRAIGHT";
  const lettersByUnit = units.map(({ letters }) => [...(isStraight ? letters : letters.toReversed()), END_OF_UNIT]);
  return { direction, isStraight, letters: flattenArrays(Int32Array, lettersByUnit) };
}

function flattenArrays<Flat extends Int32Array | Float64Array>(
  arrayType: new (length: number) => Flat,
  arrays: number[][],
): Flat {
  const starts = computePrefixSums(arrays.map(({ length }) => length));
  const flat = new arrayType(starts[arrays.length]);
  arrays.forEach((array, index) => flat.set(array, starts[index]));
  return flat;
}

function computePrefixSums(lengths: readonly number[]): Int32Array {
  const sums = new Int32Array(lengths.length + 1);
  lengths.forEach((length, index) => (sums[index + 1] = sums[index] + length));
  return sums;
}

/** The `count` letters from offset `start`, in typing order. */
export function readText({ letters, isStraight }: LetterSequence, start: number, count: number): string {
  const codePoints = letters.subarray(start, start + count);
  return String.fromCodePoint(...(isStraight ? codePoints : codePoints.toReversed()));
}
