import type { Segmentation } from "../segmentation/segment-by-author.js";
import type { Passage, Verdict } from "../types.js";

/** Applies `transform` to the segments of each proposal. */
export function mapSegmentation<Input, Output>(
  { byProfile, byOutlierWindow }: Segmentation<Input>,
  transform: (segments: Input[]) => Output[],
): Segmentation<Output> {
  return { byProfile: transform(byProfile), byOutlierWindow: transform(byOutlierWindow) };
}

/** Drops the fields of a segment that are not reported. */
export function toPassage({ from, to, verdict, score, errorRates }: Passage): Passage {
  return { from, to, verdict, score, errorRates };
}

/** Changes the verdict to INCONCLUSIVE if it is `withheld`. */
export function withholdVerdict<Item extends { verdict: Verdict }>(item: Item, withheld: "MATCH" | "MISMATCH"): Item {
  return item.verdict === withheld ? { ...item, verdict: "INCONCLUSIVE" } : item;
}
