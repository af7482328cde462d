import { toPhraseSample } from "../../src/engine/phrase/sample.js";
import { simulatedTypist, simulateTyping } from "../../src/engine/simulation/index.js";
import { repairEvents } from "./simulated-profiles.js";

export const PHRASE = "My own Work 42";

/** Simulates one typing of `text`, without typos or pauses. */
export function simulatePhraseTyping(typistSeed: number, seed: number, text = PHRASE) {
  const typist = { ...simulatedTypist(typistSeed), typoRate: 0, pauseRate: 0 };
  return repairEvents(simulateTyping(typist, text, { seed }).events);
}

export const simulatePhraseSample = (typistSeed: number, seed: number, text = PHRASE) =>
  toPhraseSample(simulatePhraseTyping(typistSeed, seed, text).keystrokes);

export const simulatePhraseSamples = (typistSeed: number, count: number, firstSeed = 0, text = PHRASE) =>
  Array.from({ length: count }, (_, index) => simulatePhraseSample(typistSeed, firstSeed + index, text));

/** Users "1", "2" and so on, with one sample per session. */
export const simulatePhraseCorpus = (userCount: number, sampleCount: number) =>
  Array.from({ length: userCount * sampleCount }, (_, seed) => {
    const user = Math.floor(seed / sampleCount) + 1;
    return { user: `${user}`, session: `${seed % sampleCount}`, ...simulatePhraseTyping(user, seed) };
  });
