import { GAP_FILL_PASSES, LONG_ANCHOR_LENGTH, MIN_ANCHOR_LENGTH, RECENT_REMOVAL_LENGTH } from "./parameters.js";
import type { SourceId } from "./source-table.js";
import { type Query, TextPool } from "./text-pool.js";

export interface MatchOptions extends Pick<Query, "isAccepted"> {
  /** Searched for anchors. A pool gets only what the pools before it left unmatched. */
  anchorPools: readonly TextPool[];
  /**
   * Short matches are often coincidental, so a gap between matches is searched for only in the pools of those matches,
   * and in these, which must be among `anchorPools`.
   */
  gapPools?: readonly TextPool[];
  /** How a text shorter than an anchor can match: not at all, as a whole, or also in parts. */
  shortText: "NONE" | "WHOLE" | "PARTS";
}

interface Gap {
  start: number;
  end: number;
  /** The combined length of the matches on both sides. */
  adjacentLength: number;
}

/** Consumes a source for each of the folded `keys`. The result has undefined where there is no match. */
export function matchText(keys: readonly number[], options: MatchOptions): (SourceId | undefined)[] {
  const { anchorPools, gapPools = [], shortText, isAccepted } = options;
  const query = { ...createQuery(keys), isAccepted };
  for (const pool of anchorPools) {
    if (keys.length >= MIN_ANCHOR_LENGTH) matchAnchors(query, pool);
    else if (shortText !== "NONE" && query.sourceIds[0] === undefined) {
      pool.matchRange(query, 0, keys.length, keys.length, pool.length - RECENT_REMOVAL_LENGTH);
    }
  }
  for (const { maxGapLength, minMatchLength } of GAP_FILL_PASSES) {
    for (const pool of anchorPools) {
      for (const { start, end, adjacentLength } of findGaps(query.sourceIds)) {
        const isAdjacent = query.poolByIndex.get(start - 1) === pool || query.poolByIndex.get(end) === pool;
        if (!isAdjacent && !gapPools.includes(pool)) continue;
        // A coincidental anchor must not enable short matches in a longer range of unrelated text.
        const supportedLength = Math.max(adjacentLength, shortText === "PARTS" ? 2 * MIN_ANCHOR_LENGTH : 0);
        if (end - start <= Math.min(maxGapLength, supportedLength)) pool.matchRange(query, start, end, minMatchLength);
      }
    }
  }
  return query.sourceIds;
}

/** Consumes the parts of the folded `keys` that quote the text in `pool`, however short that text is. */
export function matchQuotations(keys: readonly number[], pool: TextPool): (SourceId | undefined)[] {
  if (pool.length >= MIN_ANCHOR_LENGTH) return matchText(keys, { anchorPools: [pool], shortText: "WHOLE" });
  const query = createQuery(keys);
  if (pool.length > 0) pool.matchRange(query, 0, keys.length, Math.min(pool.length, keys.length));
  return query.sourceIds;
}

/** A pool of the folded `keys`, with the sources that `createId` returns. */
export function createTextPool(keys: number[], createId: () => SourceId): TextPool {
  const pool = new TextPool();
  pool.addText({ keys, sourceIds: keys.map(createId) });
  return pool;
}

function createQuery(keys: readonly number[]): Query {
  return { keys, sourceIds: new Array<SourceId | undefined>(keys.length).fill(undefined), poolByIndex: new Map() };
}

function matchAnchors(query: Query, pool: TextPool): void {
  for (const minLength of [LONG_ANCHOR_LENGTH, MIN_ANCHOR_LENGTH]) {
    if (pool.length < minLength) continue;
    for (const { start, end } of findGaps(query.sourceIds)) pool.matchRange(query, start, end, minLength);
  }
}

/** The maximal unmatched ranges. */
function findGaps(sourceIds: readonly (SourceId | undefined)[]): Gap[] {
  const gaps: Gap[] = [];
  for (let start = sourceIds.indexOf(undefined); start >= 0;) {
    let end = start;
    while (end < sourceIds.length && sourceIds[end] === undefined) end++;
    const nextStart = sourceIds.indexOf(undefined, end);
    const adjacentLength = start - (gaps.at(-1)?.end ?? 0) + (nextStart < 0 ? sourceIds.length : nextStart) - end;
    gaps.push({ start, end, adjacentLength });
    start = nextStart;
  }
  return gaps;
}
