// Assigns a highlight to each range of a text: its origin, why its typing was set aside, or its passage's verdict.
import { bisector } from "d3-array";
import type { Enum } from "../api/graphql.js";
import { COVERAGE_LABELS, DEFECT_LABELS, ORIGIN_LABELS } from "../messages/labels.js";

export type Highlight = Enum<"Origin"> | Enum<"Defect"> | "MATCH" | "MISMATCH" | "UNDECIDED";

export const HIGHLIGHT_LABELS: Record<Highlight, string> = {
  ...ORIGIN_LABELS,
  ...DEFECT_LABELS,
  MATCH: COVERAGE_LABELS.verified,
  MISMATCH: COVERAGE_LABELS.unlike,
  UNDECIDED: COVERAGE_LABELS.undecided,
};

export interface IndexRange {
  from: number;
  to: number;
}

/** The keystroke ranges of a verification. Each list is in order. */
export interface KeystrokeRanges {
  passages: readonly (IndexRange & { verdict: Enum<"Verdict"> })[];
  setAside: readonly (IndexRange & { reason: Enum<"Defect"> })[];
}

interface TextSource {
  origin: Enum<"Origin">;
  keystroke: number | null;
  lastKeystroke?: number | null;
}

export type HighlightRun = IndexRange & { highlight: Highlight };

const rangeEndBisector = bisector(({ to }: IndexRange) => to);

function findRange<Range extends IndexRange>(ranges: readonly Range[], index: number): Range | undefined {
  const range = ranges[rangeEndBisector.right(ranges, index)];
  return range?.from <= index ? range : undefined;
}

/** A passage's range includes the keystrokes that were set aside within it, which its verdict doesn't cover. */
export function selectHighlight({ origin, keystroke, lastKeystroke }: TextSource, ranges?: KeystrokeRanges): Highlight {
  if (origin !== "TYPED" || keystroke === null || !ranges) return origin;
  const setAside = findRange(ranges.setAside, keystroke) ?? findRange(ranges.setAside, lastKeystroke ?? keystroke);
  if (setAside) return setAside.reason;
  const verdict = findRange(ranges.passages, keystroke)?.verdict;
  return verdict === "MATCH" || verdict === "MISMATCH" ? verdict : "UNDECIDED";
}

/** Merges adjacent spans that have the same highlight. */
export function buildHighlightRuns(
  spans: readonly (IndexRange & TextSource)[],
  ranges?: KeystrokeRanges,
): HighlightRun[] {
  const runs: HighlightRun[] = [];
  for (const span of spans) {
    const lastRun = runs.at(-1);
    const highlight = selectHighlight(span, ranges);
    if (lastRun?.highlight === highlight) lastRun.to = span.to;
    else runs.push({ from: span.from, to: span.to, highlight });
  }
  return runs;
}
