import { buildWordTable, compareWords } from "../../../src/engine/context-tree/compare.js";
import { buildTreeModel } from "../../../src/engine/context-tree/model.js";
import { type ContextTreeOptions, DEFAULT_CONTEXT_TREE_OPTIONS } from "../../../src/engine/context-tree/parameters.js";
import type { WordInstance } from "../../../src/engine/context-tree/words.js";

type Overrides = Partial<ContextTreeOptions>;

export function createOptions(overrides: Overrides = {}): ContextTreeOptions {
  return { ...DEFAULT_CONTEXT_TREE_OPTIONS, ...overrides };
}

/** A word whose holds are all `holdMs` and whose flights are all `flightMs`. */
export function createUniformWord(text: string, holdMs = 80, flightMs = 40): WordInstance {
  const letters = [...text];
  return { text, holds: letters.map(() => holdMs), flights: letters.slice(1).map(() => flightMs) };
}

export function computeWordRows(probe: WordInstance[], enrolled: WordInstance[], overrides?: Overrides) {
  const options = createOptions(overrides);
  return buildWordTable(probe, buildTreeModel(enrolled, options), options);
}

export function compareWithGallery(probe: WordInstance[], gallery: WordInstance[][], overrides?: Overrides) {
  const options = createOptions(overrides);
  return compareWords(
    probe,
    gallery.map((enrolled) => buildTreeModel(enrolled, options)),
    options,
  );
}
