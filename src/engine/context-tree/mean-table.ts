import type { Direction } from "./parameters.js";
import { getTimelineLength } from "./units.js";

/** The element-wise sum of the timelines of a word's `count` instances. */
export interface TimelineTotal {
  sums: number[];
  count: number;
}

/**
 * Stores the mean timelines of both trees in one array. All are in typing order, so the two trees share a whole word's
 * mean: the straight tree reads forward from its start, and the inverted tree backward from its end.
 */
export class MeanTable {
  readonly values: number[] = [];
  private readonly startByWord = new Map<TimelineTotal, number>();

  /**
   * Adds the pooled mean of `words` over the `letterCount` letters that they share: their first for STRAIGHT, their
   * last for INVERTED. Returns the mean's start offset for STRAIGHT, and its exclusive end offset for INVERTED.
   */
  addMean(words: readonly TimelineTotal[], letterCount: number, direction: Direction): number {
    const length = getTimelineLength(letterCount);
    const start =
      (words.length === 1 ? this.startByWord.get(words[0]) : undefined) ?? this.appendMean(words, length, direction);
    if (words.length === 1) this.startByWord.set(words[0], start);
    return direction === "STRAIGHT" ? start : start + length;
  }

  private appendMean(words: readonly TimelineTotal[], length: number, direction: Direction): number {
    const instanceCount = words.reduce((total, word) => total + word.count, 0);
    for (let index = 0; index < length; index++) {
      let total = 0;
      for (const { sums } of words) total += sums[direction === "STRAIGHT" ? index : sums.length - length + index];
      this.values.push(total / instanceCount);
    }
    return this.values.length - length;
  }
}
