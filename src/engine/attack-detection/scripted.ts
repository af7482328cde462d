import { selectKeystrokes } from "../keystrokes/select-keystrokes.js";
import type { Keystroke, Typing } from "../keystrokes/types.js";
import { computeExpectedTimings, createProbe, getObservedTimings, POPULATION_PROFILE } from "../likelihood/index.js";
import { splitRange } from "../likelihood/sittings.js";
import { computeKruskalWallisZ, computeSpearmanCorrelation } from "../math/rank-statistics.js";
import { computeQuantile } from "../math/statistics.js";
import { assessSubmittedTyping, type SubmittedTyping } from "../submitted-typing.js";

/** A session is tested in windows of up to this many keystrokes, and is flagged if half of them are. */
const MAX_WINDOW_LENGTH = 1_000;
/** The natural log of the ratio of latency's 90th percentile to its 10th, each plus 10 ms. People have about 1.2. */
const MIN_LATENCY_DISPERSION = 0.3;
const MIN_DISPERSION_SAMPLE_COUNT = 40;
/** Timings that are independent of their keys reach this z-score about once in two hundred windows. */
const MIN_KEY_DEPENDENCE_Z = 3;
/** With fewer latencies, some people's dependence on keys can't be told from chance. */
const MIN_DEPENDENCE_SAMPLE_COUNT = 380;

/** Parallel arrays, with an entry for each keystroke that has the timing. */
interface TimingSeries {
  observed: number[];
  /** What the population model predicts. */
  expected: number[];
  /** The key, or the digraph. */
  contexts: string[];
}

function extractTimings(keystrokes: readonly Keystroke[]): { hold: TimingSeries; latency: TimingSeries } {
  const probe = createProbe(keystrokes);
  const observed = getObservedTimings(probe);
  const expected = computeExpectedTimings(probe, POPULATION_PROFILE);
  const collectSeries = (timing: "hold" | "latency", getContext: (index: number) => string): TimingSeries => {
    const indices = [...keystrokes.keys()].filter(
      (index) => observed[timing][index] !== null && expected[timing][index] !== null,
    );
    return {
      observed: indices.map((index) => observed[timing][index] as number),
      expected: indices.map((index) => expected[timing][index] as number),
      contexts: indices.map(getContext),
    };
  };
  return {
    hold: collectSeries("hold", (index) => keystrokes[index].code),
    latency: collectSeries("latency", (index) => `${keystrokes[index - 1].code} ${keystrokes[index].code}`),
  };
}

function hasLowDispersion({ observed }: TimingSeries): boolean {
  if (observed.length < MIN_DISPERSION_SAMPLE_COUNT) return false;
  const dispersion = Math.log((computeQuantile(observed, 0.9) + 10) / (computeQuantile(observed, 0.1) + 10));
  return dispersion < MIN_LATENCY_DISPERSION;
}

/**
 * Combines two z-scores for each of holds and latencies. People are slow on the keys that are slow for the population
 * (Spearman), and, in any language, consistent on the same keys (Kruskal–Wallis). The four are about independent, so
 * half their sum is about standard normal.
 */
function computeKeyDependenceZ(series: readonly TimingSeries[]): number {
  const zScores = series.flatMap(({ observed, expected, contexts }) =>
    observed.length === 0
      ? [0, 0]
      : [
          computeSpearmanCorrelation(observed, expected) * Math.sqrt(observed.length),
          computeKruskalWallisZ(observed, contexts),
        ],
  );
  return zScores.reduce((total, zScore) => total + zScore) / 2;
}

/** True if a program seems to have generated the timings: they hardly vary, or they don't depend on the keys. */
export function looksScripted(typing: Typing): boolean {
  return isScriptedSubmission(assessSubmittedTyping({ typing }));
}

/** `looksScripted` on the keystrokes of the submitted text, so that typing which was deleted can't dilute a script's. */
export function isScriptedSubmission({ typing, includedMask, probe }: SubmittedTyping): boolean {
  const { defects } = probe;
  // A script's holds are a defect too, so latencies are tested on defective keystrokes as well.
  const indices = [...defects.keys()].filter(
    (index) => includedMask[index] && !typing.keystrokes[index].isInjected && defects[index] !== "NOT_PROSE",
  );
  const flags = splitRange({ start: 0, end: indices.length }, MAX_WINDOW_LENGTH).flatMap(({ start, end }) => {
    const windowIndices = indices.slice(start, end);
    const timings = extractTimings(selectKeystrokes(typing.keystrokes, windowIndices));
    if (hasLowDispersion(timings.latency)) return true;
    // A defect masks the dependence of timings on keys, so a mostly defective window counts neither way.
    const usableIndices = windowIndices.filter((index) => !defects[index]);
    if (2 * usableIndices.length < windowIndices.length) return [];
    const { hold, latency } =
      usableIndices.length === windowIndices.length
        ? timings
        : extractTimings(selectKeystrokes(typing.keystrokes, usableIndices));
    return (
      latency.observed.length >= MIN_DEPENDENCE_SAMPLE_COUNT &&
      computeKeyDependenceZ([hold, latency]) < MIN_KEY_DEPENDENCE_Z
    );
  });
  return flags.length > 0 && 2 * flags.filter(Boolean).length >= flags.length;
}
