import type { VNode } from "preact";
import { HIGHLIGHT_LABELS, type HighlightRun } from "./highlights.js";

export function HighlightLegend({ runs }: { runs: HighlightRun[] }): VNode {
  const highlights = [...new Set(runs.map(({ highlight }) => highlight))];
  return (
    <ul class="legend" aria-label="Key to the marks">
      {highlights.map((highlight) => (
        <li key={highlight}>
          <span class="highlighted-text" data-highlight={highlight}>
            {HIGHLIGHT_LABELS[highlight]}
          </span>
        </li>
      ))}
    </ul>
  );
}
