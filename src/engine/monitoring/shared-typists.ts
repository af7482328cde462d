import { selectShortlist } from "../likelihood/index.js";
import { computeMean } from "../math/statistics.js";
import {
  JOIN_THRESHOLD,
  LINK_THRESHOLD,
  MAX_LINKAGE_SAMPLE_COUNT,
  NEIGHBOR_COUNT,
  SCREENING_MARGIN,
  TWO_USER_THRESHOLD,
} from "./parameters.js";
import { SampleScorer } from "./sample-scorer.js";
import type { UserSample } from "./typist-samples.js";

interface NeighborPair<Sample> {
  first: Sample;
  second: Sample;
  /** Without cohort normalization. */
  score: number;
}

interface Thresholds {
  link: number;
  /** For two clusters of MISMATCH samples. Their pairs are fewer, so a chance match among them is less likely. */
  mismatchLink: number;
  join: number;
  twoUsers: number;
}

/**
 * Returns the groups of samples that appear to have one typist and that belong to several users. It is agglomerative
 * clustering with average linkage, over each sample's nearest neighbors. A user's own samples are merged first, so that
 * a chance match of one of them is averaged with the others.
 *
 * This takes seconds, so it yields after each step to let the caller run other tasks.
 */
export function* findSharedTypists<Sample extends UserSample>(samples: readonly Sample[]): Generator<void, Sample[][]> {
  const scorer = new SampleScorer(samples);
  const thresholds = computeThresholds(samples);
  const pairs = yield* findNeighborPairs(samples, scorer, thresholds.join - SCREENING_MARGIN);
  const clusters = new Map(samples.map((sample) => [sample, [sample]]));
  // One sample of each merge of two users that reached `thresholds.twoUsers`.
  const stronglyLinked = new Set<Sample>();

  for (const { first, second, score } of pairs) {
    const [firstCluster, secondCluster] = [clusters.get(first) ?? [], clusters.get(second) ?? []];
    if (firstCluster === secondCluster) continue;
    const threshold = selectThreshold(firstCluster, secondCluster, thresholds);
    if (score < threshold - SCREENING_MARGIN) continue;
    const linkage = yield* computeLinkage(firstCluster, secondCluster, scorer);
    if (linkage < threshold) continue;
    if (first.userId !== second.userId && linkage >= thresholds.twoUsers) stronglyLinked.add(first);
    const merged = [...firstCluster, ...secondCluster];
    for (const sample of merged) clusters.set(sample, merged);
  }
  return [...new Set(clusters.values())].filter((cluster) => {
    const userCount = new Set(cluster.map(({ userId }) => userId)).size;
    return userCount === 2 ? cluster.some((sample) => sample.isMismatch || stronglyLinked.has(sample)) : userCount > 2;
  });
}

function computeThresholds(samples: readonly UserSample[]): Thresholds {
  const link = computeThreshold(LINK_THRESHOLD, samples.length);
  return {
    link,
    mismatchLink: computeThreshold(LINK_THRESHOLD, samples.filter(({ isMismatch }) => isMismatch).length),
    join: Math.max(JOIN_THRESHOLD.min, link - JOIN_THRESHOLD.discount),
    twoUsers: computeThreshold(TWO_USER_THRESHOLD, samples.length),
  };
}

function computeThreshold({ base, perDecade, min }: typeof LINK_THRESHOLD, sampleCount: number): number {
  const pairCount = Math.max(1, (sampleCount * (sampleCount - 1)) / 2);
  return Math.max(min, base + perDecade * Math.log10(pairCount));
}

function selectThreshold(first: readonly UserSample[], second: readonly UserSample[], thresholds: Thresholds): number {
  const merged = [...first, ...second];
  if (!hasSeveralUsers(merged) || hasSeveralUsers(first) !== hasSeveralUsers(second)) return thresholds.join;
  return merged.every(({ isMismatch }) => isMismatch) ? thresholds.mismatchLink : thresholds.link;
}

/** Returns the pairs that score at least `minScore`: those within one user first, then the others, best first. */
function* findNeighborPairs<Sample extends UserSample>(
  samples: readonly Sample[],
  scorer: SampleScorer,
  minScore: number,
): Generator<void, NeighborPair<Sample>[]> {
  const profiles = samples.map(({ profile }) => profile);
  const neighbors = new Map<Sample, Sample[]>();
  const pairs: NeighborPair<Sample>[] = [];
  for (const first of samples) {
    const nearest = selectShortlist(first.prose.probe, profiles, profiles.length).map((index) => samples[index]);
    const sameUser = nearest.filter((sample) => sample.userId === first.userId && sample !== first);
    const otherUsers = nearest.filter(({ userId }) => userId !== first.userId);
    const selected = [...sameUser.slice(0, NEIGHBOR_COUNT.sameUser), ...otherUsers.slice(0, NEIGHBOR_COUNT.otherUsers)];
    neighbors.set(first, selected);
    for (const second of selected.filter((sample) => !neighbors.get(sample)?.includes(first))) {
      const score = scorer.computeUnnormalizedScore(first, second, minScore);
      if (score >= minScore) pairs.push({ first, second, score });
    }
    yield;
  }
  const isAcrossUsers = ({ first, second }: NeighborPair<Sample>): number => Number(first.userId !== second.userId);
  return pairs.sort((a, b) => isAcrossUsers(a) - isAcrossUsers(b) || b.score - a.score);
}

/** The mean score between two clusters. A merge within one user casts doubt on nobody, so it needs no cohort. */
function* computeLinkage(
  firstCluster: readonly UserSample[],
  secondCluster: readonly UserSample[],
  scorer: SampleScorer,
): Generator<void, number> {
  const needsCohort = hasSeveralUsers([...firstCluster, ...secondCluster]);
  const scores: number[] = [];
  for (const first of firstCluster.slice(0, MAX_LINKAGE_SAMPLE_COUNT)) {
    for (const second of secondCluster.slice(0, MAX_LINKAGE_SAMPLE_COUNT)) {
      scores.push(needsCohort ? scorer.computeScore(first, second) : scorer.computeUnnormalizedScore(first, second));
      yield;
    }
  }
  return computeMean(scores);
}

function hasSeveralUsers(cluster: readonly UserSample[]): boolean {
  return cluster.some(({ userId }) => userId !== cluster[0].userId);
}
