import { findChild, getMeanOffset, isWordEnd, NO_NODE, ROOT, type Trie } from "./double-array.js";
import { MatchBuffer } from "./match-buffer.js";
import type { TreeModel } from "./model.js";
import { type ContextTreeOptions, type Direction, DIRECTIONS, MIN_WORD_LENGTH } from "./parameters.js";
import { prefetchArray } from "./prefetch.js";
import { END_OF_UNIT, type LetterSequence, type PackedProbe, packProbe } from "./probe.js";
import { getTimelineLength, groupIntoUnits, TRIGRAPH_LENGTH } from "./units.js";
import type { WordInstance } from "./words.js";

/** Called just after a match is added to the buffer. Its letters are the `depth` from offset `start` of `sequence`. */
export type MatchListener = (wordIndex: number, sequence: LetterSequence, start: number, depth: number) => void;

/** Section 3.4: longest-prefix search of one probe's words in any number of models. Buffers are allocated once. */
export class TreeSearch {
  /** The result of the latest `searchModel`. */
  readonly matches: MatchBuffer;

  private readonly probe: PackedProbe;
  private readonly minDepth: number;
  /** After a partial match, search for the remainder of the word (R0 and R1). */
  private readonly shouldSearchRemainder: boolean;
  /** If the remainder doesn't match, skip one letter and search again (R0). */
  private readonly shouldRetryAfterMiss: boolean;

  constructor(
    words: readonly WordInstance[],
    options: ContextTreeOptions,
    private readonly onMatch?: MatchListener,
  ) {
    const units = groupIntoUnits(words, options);
    const letterCount = units.reduce((total, unit) => total + unit.letters.length * unit.occurrences.length, 0);
    this.probe = packProbe(units, selectDirections(options));
    this.minDepth = options.units === "TRIGRAPHS" ? TRIGRAPH_LENGTH : MIN_WORD_LENGTH;
    this.shouldSearchRemainder = options.recursion !== "R2";
    this.shouldRetryAfterMiss = options.recursion === "R0";
    const maxMatchCount = this.probe.sequences.length * Math.floor(letterCount / this.minDepth);
    this.matches = new MatchBuffer(maxMatchCount, options.distance);
  }

  searchModel({ tries, means, memory }: TreeModel): void {
    const { sequences, unitStarts } = this.probe;
    const unitCount = unitStarts.length - 1;
    const searchedTries = sequences.map(({ direction }) => tries[direction]);
    prefetchArray(memory, means, unitCount);
    for (const trie of searchedTries) prefetchArray(memory, trie, unitCount);

    this.matches.count = 0;
    for (let unitIndex = 0; unitIndex < unitCount; unitIndex++) {
      let isExactMatch = false;
      for (let treeIndex = 0; treeIndex < sequences.length && !isExactMatch; treeIndex++) {
        isExactMatch = this.searchUnit(unitIndex, sequences[treeIndex], searchedTries[treeIndex], means);
      }
    }
  }

  /**
   * Returns true if the model contains the exact word. Such a word has the same instances in both trees, and so the
   * same distances: its matches are added for both directions, and the caller skips the second tree.
   */
  private searchUnit(unitIndex: number, sequence: LetterSequence, trie: Trie, means: Float64Array): boolean {
    const { matches, onMatch } = this;
    const { sequences, unitStarts, occurrenceStarts, wordIndices, timelines, timelineStarts } = this.probe;
    const { letters, isStraight } = sequence;
    const unitStart = unitStarts[unitIndex];
    let start = unitStart;
    do {
      let node = ROOT;
      let end = start;
      for (let child; (child = findChild(trie, node, letters[end])) !== NO_NODE; end++) node = child;
      const depth = end - start;
      if (depth < this.minDepth) {
        // A word whose first letters don't match is discarded under every `recursion` option.
        if (start === unitStart || !this.shouldRetryAfterMiss) return false;
        start++;
        continue;
      }

      const isExactMatch = start === unitStart && letters[end] === END_OF_UNIT && isWordEnd(trie, node);
      const meanOffset = getMeanOffset(trie, node) - (isStraight ? 0 : getTimelineLength(depth));
      // The timeline has a hold and a flight for each letter that was typed before the match.
      const timelineOffset = 2 * (isStraight ? start - unitStart : unitStarts[unitIndex + 1] - 1 - end);
      for (let occurrence = occurrenceStarts[unitIndex]; occurrence < occurrenceStarts[unitIndex + 1]; occurrence++) {
        matches.addMatch(depth, timelines, timelineStarts[occurrence] + timelineOffset, means, meanOffset);
        onMatch?.(wordIndices[occurrence], sequence, start, depth);
        if (!isExactMatch || sequences.length === 1) continue;
        matches.copyLatestMatch();
        onMatch?.(wordIndices[occurrence], sequences[1], start, depth);
      }
      if (isExactMatch) return true;
      start = end;
    } while (this.shouldSearchRemainder && letters[start] !== END_OF_UNIT);
    return false;
  }
}

/** A trigraph matches exactly or not at all, so a second direction would only duplicate the matches. */
function selectDirections({ trees, units }: ContextTreeOptions): readonly Direction[] {
  if (units === "TRIGRAPHS") return ["STRAIGHT"];
  return trees === "COMBINED" ? DIRECTIONS : [trees];
}
