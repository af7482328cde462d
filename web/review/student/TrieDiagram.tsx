import { max, min } from "d3-array";
import type { HierarchyPointNode } from "d3-hierarchy";
import { scaleSqrt } from "d3-scale";
import { linkHorizontal } from "d3-shape";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { formatCount, formatNumber } from "../messages/format.js";
import { layOutTrie, ROW_HEIGHT_PX, type TrieNode } from "./trie-layout.js";

const MARGIN_PX = { left: 60, right: 130 };
const NODE_RADIUS_PX = 13;

type PositionedNode = HierarchyPointNode<TrieNode>;
type SelectHandler = (path: string) => void;

// d3 lays out a tree from top to bottom. Swapping x and y draws it from left to right.
const buildLinkPath = linkHorizontal<{ source: PositionedNode; target: PositionedNode }, PositionedNode>()
  .x(({ y }) => y)
  .y(({ x }) => x);

export function TrieDiagram({ nodes, onSelect }: { nodes: TrieNode[]; onSelect: SelectHandler }): VNode {
  const containerRef = useRef<HTMLDivElement>(null);
  const root = layOutTrie(nodes);
  const positionedNodes = root.descendants();
  const top = (min(positionedNodes, ({ x }) => x) ?? 0) - ROW_HEIGHT_PX;
  const height = (max(positionedNodes, ({ x }) => x) ?? 0) + ROW_HEIGHT_PX - top;
  const width = MARGIN_PX.left + (max(positionedNodes, ({ y }) => y) ?? 0) + MARGIN_PX.right;
  const scaleStrokeWidth = scaleSqrt([0, root.data.instancesBelow], [0.5, 16]);

  function handleSelect(path: string): void {
    onSelect(path);
    // The selected node is about to be re-rendered, which would lose keyboard focus.
    containerRef.current?.focus();
  }

  return (
    <div class="scroll-container" ref={containerRef} tabindex={0} role="group" aria-label="The tree">
      <svg class="trie" width={width} height={height} viewBox={`${-MARGIN_PX.left} ${top} ${width} ${height}`}>
        {root.links().map((link) => (
          <path
            key={link.target.id}
            d={buildLinkPath(link) ?? ""}
            stroke-width={scaleStrokeWidth(link.target.data.instancesBelow)}
          />
        ))}
        <g class="root">
          <rect
            x={-MARGIN_PX.left + 2}
            y={-NODE_RADIUS_PX}
            width={MARGIN_PX.left + NODE_RADIUS_PX}
            height={2 * NODE_RADIUS_PX}
            rx={NODE_RADIUS_PX}
          />
          <text x={(NODE_RADIUS_PX - MARGIN_PX.left) / 2 + 2}>{root.data.path.slice(-7) || "start"}</text>
        </g>
        {positionedNodes.slice(1).map((node) => (
          <LetterNode key={node.id} node={node} onSelect={handleSelect} />
        ))}
      </svg>
    </div>
  );
}

/** Only nodes at depth 1 are tab stops. Keyboard users reach deeper nodes by selecting one as the root. */
function LetterNode({ node, onSelect }: { node: PositionedNode; onSelect: SelectHandler }): VNode {
  const { path, letter, instancesBelow } = node.data;
  function handleKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onSelect(path);
  }
  return (
    <g
      role="button"
      tabindex={node.depth === 1 ? 0 : -1}
      transform={`translate(${node.y} ${node.x})`}
      onClick={() => onSelect(path)}
      onKeyDown={handleKeyDown}
    >
      <title>{`${path}: ${formatCount(instancesBelow, "word")}`}</title>
      <circle r={NODE_RADIUS_PX} />
      <text>{letter}</text>
      {!node.children && (
        <text class="leaf-label" x={NODE_RADIUS_PX + 8}>
          {path} × {formatNumber(instancesBelow)}
        </text>
      )}
    </g>
  );
}
