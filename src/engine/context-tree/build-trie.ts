import { ROOT, type Trie, TrieBuilder } from "./double-array.js";
import type { MeanTable, TimelineTotal } from "./mean-table.js";
import { type Direction, MIN_WORD_LENGTH } from "./parameters.js";

/** A distinct word, with its letters in the tree's direction. */
export interface TrieEntry {
  letters: number[];
  total: TimelineTotal;
}

/** A node and its range [`start`, `end`) of the sorted entries, which share their first `depth` letters. */
interface Subtree {
  start: number;
  end: number;
  depth: number;
  node: number;
  /** The offset of the parent's mean, if that mean was computed from the same entries. */
  parentMeanOffset: number | null;
}

/** Builds one direction's trie, and adds the mean timeline of each node to `means`. */
export function buildTrie(unsortedEntries: readonly TrieEntry[], means: MeanTable, direction: Direction): Trie {
  const entries = unsortedEntries.toSorted(compareByLetters);
  const builder = new TrieBuilder();
  const queue: Subtree[] = [{ start: 0, end: entries.length, depth: 0, node: ROOT, parentMeanOffset: null }];
  // The mean covers the entries' whole common prefix, so a chain of single children shares one copy of it.
  const addMean = (start: number, end: number): number =>
    means.addMean(
      entries.slice(start, end).map(({ total }) => total),
      measureCommonPrefix(entries[start].letters, entries[end - 1].letters),
      direction,
    );

  // Breadth-first order makes the upper nodes, which are visited most often, adjacent in memory.
  for (const subtree of queue) {
    const { start, end, depth, node } = subtree;
    const isWordEnd = start < end && entries[start].letters.length === depth;
    const meanOffset = resolveMeanOffset(subtree, isWordEnd, addMean);
    builder.setTarget(node, meanOffset ?? 0, isWordEnd);

    const childLetters: number[] = [];
    const childStarts: number[] = [];
    for (let index = isWordEnd ? start + 1 : start; index < end; index++) {
      if (entries[index].letters[depth] === childLetters.at(-1)) continue;
      childLetters.push(entries[index].letters[depth]);
      childStarts.push(index);
    }
    const parentMeanOffset = childLetters.length === 1 && !isWordEnd ? meanOffset : null;
    builder.addChildren(node, childLetters).forEach((child, index) => {
      const childEnd = childStarts[index + 1] ?? end;
      queue.push({ start: childStarts[index], end: childEnd, depth: depth + 1, node: child, parentMeanOffset });
    });
  }
  return builder.build();
}

/** Lexicographic order, in which a word precedes the words that it is a prefix of. */
function compareByLetters({ letters: first }: TrieEntry, { letters: second }: TrieEntry): number {
  const prefixLength = measureCommonPrefix(first, second);
  if (prefixLength === first.length || prefixLength === second.length) return first.length - second.length;
  return first[prefixLength] - second[prefixLength];
}

function measureCommonPrefix(first: readonly number[], second: readonly number[]): number {
  const maxLength = Math.min(first.length, second.length);
  let length = 0;
  while (length < maxLength && first[length] === second[length]) length++;
  return length;
}

/** A node's mean is that of the word that ends at it or, if there is none, of all the words in its subtree. */
function resolveMeanOffset(
  { start, end, depth, parentMeanOffset }: Subtree,
  isWordEnd: boolean,
  addMean: (start: number, end: number) => number,
): number | null {
  if (depth < MIN_WORD_LENGTH) return null;
  if (isWordEnd && end - start > 1) return addMean(start, start + 1);
  return parentMeanOffset ?? addMean(start, end);
}
