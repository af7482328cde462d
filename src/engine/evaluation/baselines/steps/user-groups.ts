import { least } from "d3-array";
import { sum } from "../../../math/statistics.js";
import { kmeans } from "ml-kmeans";
import { computeMedian } from "../../../math/statistics.js";
import { createStandardizer } from "../detectors/standardize.js";
import { toKnownColumns, type TimingKind, getTimingKind, TIMING_KINDS, type Timings } from "../../../phrase/timings.js";
import { selectTimings, type Step } from "./step.js";
import { createEerEstimator } from "./validation.js";

/** The value in Hocquet et al. */
const CLUSTER_COUNT = 4;
const SEED = 1;

/** The sets of timing kinds from which each cluster selects one. The first wins a tie. */
const KIND_SUBSETS: readonly (readonly TimingKind[])[] = [
  TIMING_KINDS,
  ["PR", "RP"],
  ["PR", "PP"],
  ["PP", "RP"],
  ["PR"],
];

/**
 * Clusters the users by median timings, and keeps the kinds with the lowest total EER in the claimed user's cluster.
 */
export const selectTimingsByCluster: Step = (detector) => (training) => {
  const users = [training.genuine, ...training.cohort];
  const eerEstimators = findFirstUserCluster(users).map((genuine) =>
    createEerEstimator(detector, { genuine, cohort: users.filter((user) => user !== genuine) }),
  );
  const predicates = KIND_SUBSETS.map((kinds) => (index: number) => kinds.includes(getTimingKind(index)));
  const bestPredicate = least(predicates, (isKept) => sum(eerEstimators.map((estimateEer) => estimateEer(isKept))));
  return detector(selectTimings(training, bestPredicate ?? predicates[0]));
};

/** The users that k-means assigns to the same cluster as `users[0]`. */
export function findFirstUserCluster(users: readonly (readonly Timings[])[]): (readonly Timings[])[] {
  const medians = users.map((samples) => toKnownColumns(samples).map(computeMedian));
  const points = medians.map(createStandardizer(medians));
  const distinctPointCount = new Set(points.map(String)).size;
  if (distinctPointCount <= CLUSTER_COUNT) return [...users];
  const { clusters } = kmeans(points, CLUSTER_COUNT, { seed: SEED });
  return users.filter((_, index) => clusters[index] === clusters[0]);
}
