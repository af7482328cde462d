import type { Keystroke } from "../keystrokes/types.js";
import { MAX_FLIGHT_MS, MIN_WORD_LENGTH, TOLERANCE_MS } from "./parameters.js";

/** Press to release, release to next press, press to next press, release to next release. */
export const FEATURES = ["PR", "RP", "PP", "RR"] as const;
export type Feature = (typeof FEATURES)[number];

/** Longer than any word in ordinary use. A longer run of letters is cut into words of this length. */
export const MAX_WORD_LENGTH = 100;

export interface Word {
  /** Lower case, one code point for each letter typed. */
  text: string;
  /** The index of its first keystroke. */
  from: number;
  /** The index after its last keystroke. */
  to: number;
  /** PR, one for each letter. */
  holds: number[];
  /** RP, one between each two letters. Negative where they overlap. */
  flights: number[];
}

export type WordInstance = Pick<Word, "text" | "holds" | "flights">;

interface TimedLetter {
  letter: string;
  keystrokeIndex: number;
  press: number;
  release: number;
}

/** The words of a session, in the order typed. A letter whose hold is unknown ends the word and is left out. */
export function extractWords(keystrokes: readonly Keystroke[]): Word[] {
  const words: Word[] = [];
  let run: TimedLetter[] = [];
  const endWord = (): void => {
    if (run.length >= MIN_WORD_LENGTH) words.push(toWord(run));
    run = [];
  };

  keystrokes.forEach(({ role, character, press, release, follows }, keystrokeIndex) => {
    if (!follows) endWord();
    if (role === "SKIPPED") return;
    if (role === "BOUNDARY" || !character || release === null) return endWord();
    if (run.length === MAX_WORD_LENGTH || isFlightTooLong(run.at(-1), press)) endWord();
    run.push({ letter: foldLetter(character), keystrokeIndex, press, release });
  });
  endWord();
  return words;
}

/** The paper's four interval lists. */
export function computeWordIntervals({ holds, flights }: Pick<Word, "holds" | "flights">): Record<Feature, number[]> {
  return {
    PR: holds,
    RP: flights,
    PP: flights.map((flight, index) => holds[index] + flight),
    RR: flights.map((flight, index) => flight + holds[index + 1]),
  };
}

/**
 * Lowercases `character` to exactly one code point, so that letters and timings stay aligned (İ lowercases to two).
 * Lowercasing a whole word instead would turn a final Σ into ς, which is a different key.
 */
export function foldLetter(character: string): string {
  const [letter] = character.normalize("NFC").toLowerCase();
  return letter;
}

function isFlightTooLong(previous: TimedLetter | undefined, press: number): boolean {
  return previous !== undefined && press - previous.release > MAX_FLIGHT_MS + TOLERANCE_MS;
}

function toWord(run: readonly TimedLetter[]): Word {
  return {
    text: run.map(({ letter }) => letter).join(""),
    from: run[0].keystrokeIndex,
    to: run[run.length - 1].keystrokeIndex + 1,
    holds: run.map(({ press, release }) => release - press),
    flights: run.slice(1).map(({ press }, index) => press - run[index].release),
  };
}
