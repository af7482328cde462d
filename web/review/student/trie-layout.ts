import { type HierarchyPointNode, stratify, tree } from "d3-hierarchy";

export interface TrieNode {
  path: string;
  letter: string;
  instancesBelow: number;
}

/** About as many nodes as fit on one screen. */
const MAX_NODE_COUNT = 48;
export const ROW_HEIGHT_PX = 32;
const LEVEL_WIDTH_PX = 150;

function getParentPath({ path, letter }: TrieNode): string {
  return path.slice(0, path.length - letter.length);
}

/** Lays out the most frequent nodes. In `nodes`, each parent must precede its children, so the root is first. */
export function layOutTrie(nodes: TrieNode[]): HierarchyPointNode<TrieNode> {
  // No node is more frequent than its parent and the sort is stable, so the parent of every kept node is kept too.
  const mostFrequentNodes = nodes.toSorted((a, b) => b.instancesBelow - a.instancesBelow).slice(0, MAX_NODE_COUNT);
  // d3 treats an empty ID as missing, and the root's path is empty, so IDs get a "/" prefix.
  const root = stratify<TrieNode>()
    .id(({ path }) => `/${path}`)
    .parentId((node) => (node === nodes[0] ? null : `/${getParentPath(node)}`))(mostFrequentNodes);
  return tree<TrieNode>()
    .nodeSize([ROW_HEIGHT_PX, LEVEL_WIDTH_PX])
    .separation(() => 1)(root);
}
