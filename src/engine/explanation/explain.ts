import type { Typing } from "../keystrokes/types.js";
import {
  computeExpectedTimings,
  computeKeystrokeLogRatios,
  createProbe,
  getObservedTimings,
  type KeystrokeTimings,
  POPULATION_PROFILE,
  type Probe,
  type Profile,
} from "../likelihood/index.js";
import { computeMedian, sum } from "../math/statistics.js";
import { findDigraphs, findKeys, findWords, type Occurrence } from "./occurrences.js";
import type { EvidenceLists, Explanation, Rhythm, RhythmRow } from "./types.js";

export type { EvidenceLists, Evidence, Explanation, Rhythm, RhythmRow } from "./types.js";

/** The number of bars that a chart has space to label. */
const MAX_CHART_ROW_COUNT = 12;

type TimingsBySource = Record<"observed" | "person" | "population", KeystrokeTimings>;

/** The `count` keys, digraphs and words with the highest log-likelihood ratios under `profile`, and with the lowest. */
export function explainScore({ keystrokes }: Typing, profile: Profile, count: number): Explanation {
  const probe = createProbe(keystrokes);
  const timings = collectTimings(probe, profile);
  const logRatios = computeKeystrokeLogRatios(probe, profile);
  const computeWeight = (group: readonly Occurrence[]): number =>
    sum(group.flatMap(({ keystrokeIndices }) => keystrokeIndices.map((index) => logRatios[index])));

  function selectEvidence(occurrences: readonly Occurrence[]): EvidenceLists {
    const evidence = groupByLabel(occurrences, timings)
      .map((group) => ({ ...toRhythmRow(group, timings), weight: computeWeight(group) }))
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
    return {
      for: evidence.filter(({ weight }) => weight > 0).slice(0, count),
      against: evidence.filter(({ weight }) => weight < 0).slice(0, count),
    };
  }

  return {
    keys: selectEvidence(findKeys(keystrokes)),
    digraphs: selectEvidence(findDigraphs(keystrokes)),
    words: selectEvidence(findWords(keystrokes)),
  };
}

/** The timings of the most frequent letters and letter digraphs, regardless of their log-likelihood ratios. */
export function compareRhythm({ keystrokes }: Typing, profile: Profile): Rhythm {
  const timings = collectTimings(createProbe(keystrokes), profile);

  function selectMostFrequent(occurrences: readonly Occurrence[]): RhythmRow[] {
    const letters = occurrences.filter(({ isAlphabetic }) => isAlphabetic);
    return groupByLabel(letters, timings)
      .sort((a, b) => b.length - a.length)
      .slice(0, MAX_CHART_ROW_COUNT)
      .map((group) => toRhythmRow(group, timings));
  }

  return { holds: selectMostFrequent(findKeys(keystrokes)), latencies: selectMostFrequent(findDigraphs(keystrokes)) };
}

function collectTimings(probe: Probe, profile: Profile): TimingsBySource {
  return {
    observed: getObservedTimings(probe),
    person: computeExpectedTimings(probe, profile),
    population: computeExpectedTimings(probe, POPULATION_PROFILE),
  };
}

/** Omits occurrences whose duration is unknown because of a pause or a lost release. */
function groupByLabel(occurrences: readonly Occurrence[], { observed }: TimingsBySource): Occurrence[][] {
  const groups = new Map<string, Occurrence[]>();
  for (const occurrence of occurrences) {
    if (Number.isNaN(computeDuration(occurrence, observed))) continue;
    const group = groups.get(occurrence.label);
    if (group) group.push(occurrence);
    else groups.set(occurrence.label, [occurrence]);
  }
  return [...groups.values()];
}

function toRhythmRow(group: readonly Occurrence[], { observed, person, population }: TimingsBySource): RhythmRow {
  const computeMedianMs = (timings: KeystrokeTimings): number =>
    computeMedian(group.map((occurrence) => computeDuration(occurrence, timings)));
  return {
    label: group[0].label,
    occurrences: group.length,
    observedMs: computeMedianMs(observed),
    personMs: computeMedianMs(person),
    populationMs: computeMedianMs(population),
  };
}

function computeDuration({ timing, keystrokeIndices }: Occurrence, timings: KeystrokeTimings): number {
  return sum(keystrokeIndices.map((index) => timings[timing][index] ?? NaN));
}
