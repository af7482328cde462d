import { compareWords, type Comparison, computeComparisonScore } from "../context-tree/compare.js";
import { buildTreeModel, type TreeModel } from "../context-tree/model.js";
import { DEFAULT_CONTEXT_TREE_OPTIONS as OPTIONS } from "../context-tree/parameters.js";
import { GD_STATISTICS } from "../context-tree/votes.js";
import { extractWords } from "../context-tree/words.js";
import type { Typing } from "../keystrokes/types.js";
import { computeMean } from "../math/statistics.js";
import { COHORT_SIZE } from "../scoring/parameters.js";
import type { Method } from "./method.js";

/** A claim is normalized by this many nearest cohort members. Taking them from a whole large class is less accurate. */
const NEAREST_COHORT_SIZE = 10;

/**
 * The paper's method, which ranks candidates by votes. The paper defines no verification score, so `scoreClaims` uses
 * the mean log distance of the nearest cohort members minus that of the claimed user.
 */
export const CONTEXT_TREE: Method<TreeModel> = {
  fitModel(sessions) {
    const words = sessions.flatMap(({ keystrokes }) => extractWords(keystrokes));
    return buildTreeModel(words, OPTIONS);
  },
  scoreCandidates: (probe, models) => compareProbe(probe, models).map(computeComparisonScore),
  scoreClaims(probe, models, claims) {
    const distances = compareProbe(probe, models).map(computeLogDistance);
    const cohortCandidates = distances.slice(0, COHORT_SIZE + 1);
    return claims.map((claim) => {
      const cohortDistances = Float64Array.from(
        cohortCandidates.toSpliced(Math.min(claim, COHORT_SIZE), 1).filter(Number.isFinite),
      );
      const nearestDistances = cohortDistances.sort().subarray(0, NEAREST_COHORT_SIZE);
      return (nearestDistances.length > 0 ? computeMean(nearestDistances) : 0) - distances[claim];
    });
  },
};

function compareProbe({ keystrokes }: Typing, models: readonly TreeModel[]): Comparison[] {
  return compareWords(extractWords(keystrokes), models, OPTIONS);
}

/** The mean logarithm of the four gd values. Infinity if the model contains none of the probe's words. */
function computeLogDistance({ gd }: Comparison): number {
  return computeMean(GD_STATISTICS.map((statistic) => Math.log1p(gd?.[statistic] ?? Infinity)));
}
