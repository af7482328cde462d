import { greatest, rollup } from "d3-array";
import { findPhraseAcquisitionFailure } from "./acquisition-failures.js";
import { MIN_SAMPLE_COUNT, MAX_SAMPLE_COUNT } from "./parameters.js";
import { fitPhraseProfile, type PhraseProfile } from "./profile.js";
import type { PhraseSample } from "./sample.js";
import { toTimings } from "./timings.js";

/** One user's enrollment for one phrase. */
export interface PhraseEnrollment {
  /** Null if no sample is enrolled. */
  text: string | null;
  /** The number of usable samples: those that match `text` and have no acquisition failure. */
  sampleCount: number;
  /** Null if `sampleCount` is below `MIN_SAMPLE_COUNT`. */
  profile: PhraseProfile | null;
}

/** The most frequent non-empty text, which is taken as the phrase; other texts are typos. The first wins a tie. */
export function findMostFrequentText(samples: readonly PhraseSample[]): string | null {
  const counts = rollup(
    samples.filter(({ text }) => text !== ""),
    ({ length }) => length,
    ({ text }) => text,
  );
  return greatest(counts, ([, count]) => count)?.[0] ?? null;
}

/** `samples` are newest first. */
export function buildPhraseEnrollment(samples: readonly PhraseSample[]): PhraseEnrollment {
  const newestSamples = samples.slice(0, MAX_SAMPLE_COUNT);
  const text = findMostFrequentText(newestSamples);
  const usableSamples = newestSamples.filter(
    (sample) => sample.text === text && findPhraseAcquisitionFailure(sample, null) === null,
  );
  const profile = usableSamples.length >= MIN_SAMPLE_COUNT ? fitPhraseProfile(usableSamples.map(toTimings)) : null;
  return { text, sampleCount: usableSamples.length, profile };
}
