import { Int32List } from "./int32-list.js";
import { NgramIndex } from "./ngram-index.js";
import { GAP_FILL_PASSES, LONG_ANCHOR_LENGTH, MIN_ANCHOR_LENGTH } from "./parameters.js";
import type { SourceId } from "./source-table.js";
import type { FoldedText } from "./sourced-text.js";

export interface Query {
  /** The folded text to find. */
  keys: readonly number[];
  /** For each of `keys`, its source, or undefined while it is unmatched. */
  sourceIds: (SourceId | undefined)[];
  /** The pool of each match, at the first and last index of the match. */
  poolByIndex: Map<number, TextPool>;
  /** If present, only the characters that it accepts match. */
  isAccepted?: (id: SourceId) => boolean;
}

interface Match {
  /** In the pool. */
  offset: number;
  length: number;
}

/** Replaces a character once it is matched. No folded key equals it. */
const CONSUMED = -1;

const NGRAM_LENGTHS = [LONG_ANCHOR_LENGTH, MIN_ANCHOR_LENGTH, ...GAP_FILL_PASSES.map((pass) => pass.minMatchLength)];

/**
 * Folded text in which other text can find its sources, by greedy longest-match search. A match consumes its
 * characters, so no keystroke accounts for two.
 */
export class TextPool {
  private readonly keys = new Int32List();
  private readonly sourceIds = new Int32List();
  private readonly indexByNgramLength = new Map<number, NgramIndex>();
  /** The first candidate for the next match: the start of the latest addition, or the end of the latest match. */
  private expectedOffset = 0;

  get length(): number {
    return this.keys.length;
  }

  addText({ keys, sourceIds }: FoldedText): void {
    if (keys.length > 0) this.expectedOffset = this.keys.length;
    for (let index = 0; index < keys.length; index++) {
      this.keys.push(keys[index]);
      this.sourceIds.push(sourceIds[index]);
    }
  }

  /** The characters that no match has consumed. */
  readRemainingText(): FoldedText {
    const keys = this.keys.getView();
    return {
      keys: [...keys.filter((key) => key !== CONSUMED)],
      sourceIds: [...this.sourceIds.getView().filter((_, offset) => keys[offset] !== CONSUMED)],
    };
  }

  /** Consumes the first occurrence of `key` from `minOffset`, and returns its source. */
  consumeKey(key: number, minOffset: number): SourceId | undefined {
    const offset = this.keys.getView().indexOf(key, minOffset);
    if (offset < 0) return undefined;
    this.keys.items[offset] = CONSUMED;
    return this.sourceIds.items[offset];
  }

  /** Scans [`start`, `end`) of the query, and consumes the longest match at each index if it reaches `minLength`. */
  matchRange(query: Query, start: number, end: number, minLength: number, minOffset = 0): void {
    if (this.keys.length < minLength) return;
    for (let index = start; index < end && index + minLength <= end;) {
      const { offset, length } = this.findLongestMatch(query, index, end, minLength, minOffset);
      if (length < minLength) {
        index++;
        continue;
      }
      query.poolByIndex.set(index, this).set(index + length - 1, this);
      for (let step = 0; step < length; step++) query.sourceIds[index++] = this.sourceIds.items[offset + step];
      this.keys.items.fill(CONSUMED, offset, offset + length);
      this.expectedOffset = offset + length;
    }
  }

  private findLongestMatch(query: Query, start: number, end: number, minLength: number, minOffset: number): Match {
    let best = { offset: this.expectedOffset, length: this.measureMatch(query, start, end, this.expectedOffset) };
    if (start + best.length === end) return best;
    for (const offset of this.getNgramIndex(minLength).findCandidates(query.keys, start)) {
      const length = offset < minOffset ? 0 : this.measureMatch(query, start, end, offset);
      if (length > best.length) best = { offset, length };
    }
    return best;
  }

  /** The length of the common prefix of the query's [`start`, `end`) and the pool from `offset`. */
  private measureMatch({ keys, isAccepted }: Query, start: number, end: number, offset: number): number {
    const maxLength = Math.min(end - start, this.keys.length - offset);
    let length = 0;
    while (length < maxLength && keys[start + length] === this.keys.items[offset + length]) {
      if (isAccepted && !isAccepted(this.sourceIds.items[offset + length])) break;
      length++;
    }
    return length;
  }

  /** The index of the longest n-grams that do not exceed `minLength`, created on first use. */
  private getNgramIndex(minLength: number): NgramIndex {
    const ngramLength = NGRAM_LENGTHS.find((length) => length <= minLength) ?? 1;
    const index =
      this.indexByNgramLength.get(ngramLength) ??
      new NgramIndex(this.keys, ngramLength, (offset) => this.keys.items[offset] === CONSUMED);
    this.indexByNgramLength.set(ngramLength, index);
    return index;
  }
}
