import type { Int32List } from "./int32-list.js";
import { MAX_CANDIDATE_COUNT } from "./parameters.js";

const END_OF_CHAIN = -1;
const MIN_CAPACITY = 1024;
/** Above the length of the longest text that the server accepts. A longer list has only its last keys indexed. */
const MAX_CAPACITY = 2 ** 21;

/** A hash-chain index, as in LZ77 compressors, of the n-grams of the append-only list `keys`. */
export class NgramIndex {
  /** By bucket: the highest offset in its chain. */
  private chainHeads = new Int32Array(0);
  /** By offset modulo the capacity: the next lower offset in the same chain. */
  private chainLinks = new Int32Array(0);
  private indexedCount = 0;

  constructor(
    private readonly keys: Int32List,
    private readonly ngramLength: number,
    private readonly isConsumed: (offset: number) => boolean,
  ) {}

  /**
   * The offsets in `keys` whose n-gram has the same hash as the one at `queryOffset` in `query`, in descending order.
   * Consumed offsets are unlinked from the chain as they are found.
   */
  findCandidates(query: readonly number[], queryOffset: number): number[] {
    this.indexNewKeys();
    const bucket = this.computeBucket(query, queryOffset);
    const candidates: number[] = [];
    const mask = this.chainLinks.length - 1;
    const minOffset = Math.max(0, this.indexedCount - this.chainLinks.length);
    for (let offset = this.chainHeads[bucket]; offset >= minOffset; offset = this.chainLinks[offset & mask]) {
      if (this.isConsumed(offset)) {
        if (candidates.length === 0) this.chainHeads[bucket] = this.chainLinks[offset & mask];
        else this.chainLinks[candidates[candidates.length - 1] & mask] = this.chainLinks[offset & mask];
      } else if (candidates.push(offset) === MAX_CANDIDATE_COUNT) break;
    }
    return candidates;
  }

  private indexNewKeys(): void {
    if (this.keys.length >= this.chainLinks.length && this.chainLinks.length < MAX_CAPACITY) {
      const capacity = Math.min(MAX_CAPACITY, Math.max(MIN_CAPACITY, 2 ** Math.ceil(Math.log2(this.keys.length + 1))));
      this.chainHeads = new Int32Array(capacity).fill(END_OF_CHAIN);
      this.chainLinks = new Int32Array(capacity);
      this.indexedCount = 0;
    }
    for (; this.indexedCount + this.ngramLength <= this.keys.length; this.indexedCount++) {
      const bucket = this.computeBucket(this.keys.items, this.indexedCount);
      this.chainLinks[this.indexedCount & (this.chainLinks.length - 1)] = this.chainHeads[bucket];
      this.chainHeads[bucket] = this.indexedCount;
    }
  }

  /** FNV-1a, with the better-mixed high bits XOR-folded into the low bits. */
  private computeBucket(keys: ArrayLike<number>, offset: number): number {
    let hash = 0x811c9dc5;
    for (let index = offset; index < offset + this.ngramLength; index++) {
      hash = Math.imul(hash ^ keys[index], 0x01000193);
    }
    return (hash ^ (hash >>> 15)) & (this.chainHeads.length - 1);
  }
}
