import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { formatPercent } from "../messages/format.js";
import { COVERAGE_LABELS, type CoveragePart } from "../messages/labels.js";

/** Shows the fractions of the text as one bar. The list below it gives each part in words. */
export function CoverageBar({ coverage }: { coverage: Record<CoveragePart, number> }): VNode {
  const captionId = useId();
  const parts = (Object.keys(COVERAGE_LABELS) as CoveragePart[]).filter((part) => coverage[part] > 0);
  return (
    <figure class="coverage stack tight" aria-labelledby={captionId}>
      <h3 id={captionId}>How much of the text was checked</h3>
      <div class="coverage-bar" aria-hidden="true">
        {parts.map((part) => (
          <span key={part} data-coverage={part} style={{ flexGrow: coverage[part] * 100 }} />
        ))}
      </div>
      <ul class="legend">
        {parts.map((part) => (
          <li key={part}>
            <span class="swatch" data-coverage={part} />
            {COVERAGE_LABELS[part]} <strong>{formatPercent(coverage[part])}</strong>
          </li>
        ))}
      </ul>
    </figure>
  );
}
