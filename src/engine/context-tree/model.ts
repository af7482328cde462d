import { buildTrie, type TrieEntry } from "./build-trie.js";
import { removeOutliers } from "./cleaning.js";
import type { Trie } from "./double-array.js";
import { MeanTable } from "./mean-table.js";
import type { ContextTreeOptions, Direction } from "./parameters.js";
import { groupIntoUnits, toTimeline, type Unit } from "./units.js";
import type { WordInstance } from "./words.js";

/** One user's straight and inverted trees. They store mean timings, not the word instances. */
export interface TreeModel {
  readonly tries: Readonly<Record<Direction, Trie>>;
  readonly means: Float64Array;
  /** The single buffer that backs both tries and `means`. */
  readonly memory: Uint8Array;
}

export function buildTreeModel(instances: readonly WordInstance[], options: ContextTreeOptions): TreeModel {
  const entries = groupIntoUnits(instances, options).map((unit) => toTrieEntry(unit, options.cleaning));
  const invertedEntries = entries.map(({ letters, total }) => ({ letters: letters.toReversed(), total }));
  const meanTable = new MeanTable();
  const straight = buildTrie(entries, meanTable, "STRAIGHT");
  const inverted = buildTrie(invertedEntries, meanTable, "INVERTED");
  const means = new Float64Array(meanTable.values);

  const memory = new Uint8Array(means.byteLength + straight.byteLength + inverted.byteLength);
  return {
    memory,
    means: copyIntoBuffer(memory, 0, means),
    tries: {
      STRAIGHT: copyIntoBuffer(memory, means.byteLength, straight),
      INVERTED: copyIntoBuffer(memory, means.byteLength + straight.byteLength, inverted),
    },
  };
}

function copyIntoBuffer<Values extends Trie | Float64Array>(
  { buffer }: Uint8Array,
  byteOffset: number,
  values: Values,
): Values {
  const copy: Values = Reflect.construct(values.constructor, [buffer, byteOffset, values.length]);
  copy.set(values);
  return copy;
}

/** A cache key of the options that affect `buildTreeModel`. The other options affect only the search. */
export function getModelVariant({ units, cleaning, minWordLength, maxWordLength }: ContextTreeOptions): string {
  return [units, cleaning ? "cleaned" : "raw", minWordLength, maxWordLength ?? "any"].join(":");
}

function toTrieEntry({ letters, occurrences }: Unit, shouldClean: boolean): TrieEntry {
  const timelines = occurrences.map(toTimeline);
  const keptTimelines = shouldClean ? removeOutliers(timelines) : timelines;
  const sums = keptTimelines.reduce((totals, timeline) => totals.map((value, index) => value + timeline[index]));
  return { letters, total: { sums, count: keptTimelines.length } };
}
