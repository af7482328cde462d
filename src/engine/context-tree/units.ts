import type { ContextTreeOptions } from "./parameters.js";
import type { WordInstance } from "./words.js";

export const TRIGRAPH_LENGTH = 3;

/** One occurrence of a unit. */
export interface Occurrence extends WordInstance {
  /** The index of the word that contains it. */
  wordIndex: number;
}

/** A key of the tree, which is a word or a trigraph, with all its occurrences. */
export interface Unit {
  /** Code points. */
  letters: number[];
  occurrences: Occurrence[];
}

/** The distinct units of the words whose length is in range. */
export function groupIntoUnits(words: readonly WordInstance[], options: ContextTreeOptions): Unit[] {
  const units = new Map<string, Unit>();
  const addOccurrence = (occurrence: Occurrence): void => {
    const unit = units.get(occurrence.text);
    if (unit) unit.occurrences.push(occurrence);
    else units.set(occurrence.text, { letters: toCodePoints(occurrence.text), occurrences: [occurrence] });
  };

  words.forEach(({ text, holds, flights }, wordIndex) => {
    if (holds.length < options.minWordLength || holds.length > (options.maxWordLength ?? Infinity)) return;
    if (options.units === "WORDS") addOccurrence({ text, holds, flights, wordIndex });
    else splitIntoTrigraphs({ text, holds, flights, wordIndex }).forEach(addOccurrence);
  });
  return [...units.values()];
}

/**
 * A timeline interleaves a word's holds and flights in typing order: hold, flight, hold. Adjacent elements sum to a
 * PP or an RR, and a prefix or suffix of the word corresponds to a prefix or suffix of its timeline.
 */
export function toTimeline({ holds, flights }: WordInstance): number[] {
  const timeline = [holds[0]];
  for (let index = 0; index < flights.length; index++) timeline.push(flights[index], holds[index + 1]);
  return timeline;
}

export function getTimelineLength(letterCount: number): number {
  return 2 * letterCount - 1;
}

function toCodePoints(text: string): number[] {
  const codePoints: number[] = [];
  for (const letter of text) codePoints.push(letter.codePointAt(0) as number);
  return codePoints;
}

function splitIntoTrigraphs({ text, holds, flights, wordIndex }: Occurrence): Occurrence[] {
  const letters = [...text];
  return letters.slice(TRIGRAPH_LENGTH - 1).map((_, start) => ({
    text: letters.slice(start, start + TRIGRAPH_LENGTH).join(""),
    holds: holds.slice(start, start + TRIGRAPH_LENGTH),
    flights: flights.slice(start, start + TRIGRAPH_LENGTH - 1),
    wordIndex,
  }));
}
