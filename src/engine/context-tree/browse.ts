import type { Direction } from "./parameters.js";
import { computeWordIntervals, type Feature, foldLetter, type WordInstance } from "./words.js";

/** A node of the paper's Figure 2. */
export interface TrieNodeView {
  /** The letters from the root to this node. In the inverted tree, a word's last letter comes first. */
  path: string;
  /** Empty at the root. */
  letter: string;
  /** 0 at the root. */
  depth: number;
  childCount: number;
  /** The number of word instances in this node's subtree, including its own. */
  instancesBelow: number;
  /** The interval lists of each instance that ends here, outliers included, in the tree's direction. */
  timings: Record<Feature, number[]>[];
}

interface OrientedInstance {
  /** In the tree's direction. */
  letters: string[];
  instance: WordInstance;
}

/** The node at `prefix` and those up to `depth` levels below it, in pre-order. Empty if there is no such node. */
export function browseTrie(
  instances: readonly WordInstance[],
  direction: Direction,
  prefix: string,
  depth: number,
): TrieNodeView[] {
  const prefixLetters = Array.from(prefix.normalize("NFC"), foldLetter);
  const nodes: TrieNodeView[] = [];

  const visitNode = (path: string[], subtreeInstances: readonly OrientedInstance[]): void => {
    const children = groupByLetter(subtreeInstances, path.length);
    const ownInstances = subtreeInstances.filter(({ letters }) => letters.length === path.length);
    nodes.push({
      path: path.join(""),
      letter: path.at(-1) ?? "",
      depth: path.length,
      childCount: children.length,
      instancesBelow: subtreeInstances.length,
      timings: ownInstances.map(({ instance }) => computeOrientedIntervals(instance, direction)),
    });
    if (path.length - prefixLetters.length >= depth) return;
    for (const [letter, group] of children) visitNode([...path, letter], group);
  };

  const matching = instances
    .map((instance) => ({ letters: applyDirection([...instance.text], direction), instance }))
    .filter(({ letters }) => prefixLetters.every((letter, index) => letters[index] === letter));
  if (matching.length > 0) visitNode(prefixLetters, matching);
  return nodes;
}

function groupByLetter(instances: readonly OrientedInstance[], letterIndex: number): [string, OrientedInstance[]][] {
  const groups = new Map<string, OrientedInstance[]>();
  for (const instance of instances) {
    if (instance.letters.length === letterIndex) continue;
    const letter = instance.letters[letterIndex];
    const group = groups.get(letter);
    if (group) group.push(instance);
    else groups.set(letter, [instance]);
  }
  return [...groups].sort(([first], [second]) => (first < second ? -1 : 1));
}

function computeOrientedIntervals(instance: WordInstance, direction: Direction): Record<Feature, number[]> {
  const { PR, RP, PP, RR } = computeWordIntervals(instance);
  return {
    PR: applyDirection(PR, direction),
    RP: applyDirection(RP, direction),
    PP: applyDirection(PP, direction),
    RR: applyDirection(RR, direction),
  };
}

function applyDirection<T>(values: T[], direction: Direction): T[] {
  return direction === "STRAIGHT" ? values : values.toReversed();
}
