import { foldLetter } from "../context-tree/words.js";
import type { Keystroke } from "../keystrokes/types.js";

/** One occurrence of a key, a digraph or a word. */
export interface Occurrence {
  label: string;
  /** The occurrence's duration is the sum of this timing over the keystrokes at `keystrokeIndices`. */
  timing: "hold" | "latency";
  keystrokeIndices: number[];
  isAlphabetic: boolean;
}

export function findKeys(keystrokes: readonly Keystroke[]): Occurrence[] {
  return keystrokes.map((keystroke, index) => ({
    label: getKeyLabel(keystroke),
    timing: "hold",
    keystrokeIndices: [index],
    isAlphabetic: keystroke.role === "LETTER",
  }));
}

export function findDigraphs(keystrokes: readonly Keystroke[]): Occurrence[] {
  return keystrokes.slice(1).map((second, firstIndex) => {
    const pair = [keystrokes[firstIndex], second];
    const isAlphabetic = pair.every(({ role }) => role === "LETTER");
    return {
      label: pair.map(getKeyLabel).join(isAlphabetic ? "" : " "),
      timing: "latency",
      keystrokeIndices: [firstIndex + 1],
      isAlphabetic,
    };
  });
}

/**
 * Runs of two or more letters. Unlike the context tree's words, they are not split at a pause, so they match the
 * text.
 */
export function findWords(keystrokes: readonly Keystroke[]): Occurrence[] {
  const runs: number[][] = [[]];
  keystrokes.forEach(({ role }, index) => {
    if (role === "LETTER") runs[runs.length - 1].push(index);
    if (role === "BOUNDARY") runs.push([]);
  });
  return runs
    .filter((letters) => letters.length >= 2)
    .map((letters) => ({
      label: letters.map((index) => getKeyLabel(keystrokes[index])).join(""),
      timing: "latency",
      keystrokeIndices: Array.from(
        { length: letters[letters.length - 1] - letters[0] },
        (_, offset) => letters[0] + 1 + offset,
      ),
      isAlphabetic: true,
    }));
}

/** The character in lower case, or `code` if the key typed white space or nothing. */
function getKeyLabel({ character, code }: Keystroke): string {
  return character?.trim() ? foldLetter(character) : code;
}
