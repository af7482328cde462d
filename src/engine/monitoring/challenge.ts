import type { Keystroke } from "../keystrokes/types.js";
import { computeExpectedTimings, createProbe, POPULATION_PROFILE, type Profile } from "../likelihood/index.js";
import { toPhraseSample } from "../phrase/sample.js";
import type { Random } from "../math/random.js";
import { computeMean } from "../math/statistics.js";
import { CHALLENGE_WORDS } from "./challenge-words.js";

/** About 200 keystrokes, enough for a conclusive verdict in most cases. */
const CHALLENGE_WORD_COUNT = 30;
/** The words are drawn at random from this many of the most discriminative, so that challenges differ. */
const CANDIDATE_WORD_COUNT = 90;
/** The fraction of the words that must be typed, in order. It tolerates a few typos but rejects a prepared text. */
const MIN_TYPED_FRACTION = 0.9;
/** Arbitrary: only the model's expected timings are read, not the observed ones. */
const LATENCY_MS = 150;

function createUniformKeystrokes(text: string): Keystroke[] {
  return Array.from(text, (character, index) => ({
    code: character === " " ? "Space" : `Key${character.toUpperCase()}`,
    character,
    role: character === " " ? "BOUNDARY" : "LETTER",
    press: index * LATENCY_MS,
    release: (index + 0.5) * LATENCY_MS,
    stream: 0,
    follows: index > 0,
  }));
}

/**
 * For each keystroke, the squared log deviation of the profile's timings from the population's, net of overall speed.
 */
function computeSquaredDeviations(text: string, profile: Profile): number[] {
  const probe = createProbe(createUniformKeystrokes(text));
  const [userTimings, populationTimings] = [
    computeExpectedTimings(probe, profile),
    computeExpectedTimings(probe, POPULATION_PROFILE),
  ];
  const [hold, latency] = (["hold", "latency"] as const).map((timing) => {
    const logRatios = userTimings[timing].map((time, index) =>
      Math.log((1 + (time ?? 0)) / (1 + (populationTimings[timing][index] ?? 0))),
    );
    const meanLogRatio = computeMean(logRatios);
    return logRatios.map((logRatio) => (logRatio - meanLogRatio) ** 2);
  });
  return hold.map((squaredDeviation, index) => squaredDeviation + latency[index]);
}

/** Returns space-separated words on which `profile` differs most from the population. */
export function selectChallengeWords(profile: Profile, random: Random): string {
  const squaredDeviations = computeSquaredDeviations(`${CHALLENGE_WORDS.join(" ")} `, profile);
  let offset = 0;
  const scoredWords = CHALLENGE_WORDS.map((word) => ({
    word,
    meanDeviation: computeMean(squaredDeviations.slice(offset, (offset += word.length + 1))),
  }));
  const candidates = scoredWords
    .sort((first, second) => second.meanDeviation - first.meanDeviation)
    .slice(0, CANDIDATE_WORD_COUNT);
  return random
    .shuffle(candidates)
    .slice(0, CHALLENGE_WORD_COUNT)
    .map(({ word }) => word)
    .join(" ");
}

/** True if the keystrokes themselves, regardless of the field's value, spell `text` with few extra words. */
export function isChallengeAnswered(keystrokes: readonly Keystroke[], text: string): boolean {
  const expectedWords = text.split(" ");
  const typedWords =
    toPhraseSample(keystrokes)
      .text.toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  if (typedWords.length * MIN_TYPED_FRACTION > expectedWords.length) return false;
  // The length of the longest common subsequence, by dynamic programming with one row in memory.
  let row = new Array<number>(expectedWords.length + 1).fill(0);
  for (const word of typedWords) {
    const nextRow = [0];
    expectedWords.forEach((expectedWord, index) =>
      nextRow.push(word === expectedWord ? row[index] + 1 : Math.max(row[index + 1], nextRow[index])),
    );
    row = nextRow;
  }
  return row[expectedWords.length] >= MIN_TYPED_FRACTION * expectedWords.length;
}
