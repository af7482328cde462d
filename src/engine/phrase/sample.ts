import type { Keystroke } from "../keystrokes/types.js";

/**
 * One typing of a fixed phrase. `holds` and `latencies` have one entry per character, in ms, or null if unknown.
 * Modifiers have no entry, so a capital letter gives the same entries with either Shift key and with CapsLock.
 */
export interface PhraseSample {
  /** The resulting text. It may be replaced by a hash, so compare it only for equality. */
  text: string;
  holds: (number | null)[];
  /** Measured from the press of the previous character. */
  latencies: (number | null)[];
  /** True if a character was typed and then erased. */
  corrected: boolean;
}

interface TimedCharacter {
  character: string;
  hold: number | null;
  latency: number | null;
}

const ENTER = "\n";

/**
 * An erased character has no entry, and the next character has a null latency. A trailing Enter is excluded from
 * `text`, since a button can submit the same phrase, but it has an entry, since its timing differs between users.
 */
export function toPhraseSample(keystrokes: readonly Keystroke[]): PhraseSample {
  const typedCharacters: TimedCharacter[] = [];
  let corrected = false;
  let previousPress: number | null = null;
  for (const { code, character, press, release, follows } of keystrokes) {
    if (!follows) previousPress = null;
    if (code === "Backspace") {
      if (typedCharacters.pop()) corrected = true;
      previousPress = null;
    } else if (character !== null) {
      typedCharacters.push({
        character,
        hold: computeIntervalMs(press, release),
        latency: computeIntervalMs(previousPress, press),
      });
      previousPress = press;
    }
  }

  const textLength = typedCharacters.findLastIndex(({ character }) => character !== ENTER) + 1;
  const characters = typedCharacters.slice(0, textLength).map(({ character }) => character);
  const timedCharacters = typedCharacters.slice(0, textLength + 1);
  return {
    text: characters.join(""),
    holds: timedCharacters.map(({ hold }) => hold),
    latencies: timedCharacters.map(({ latency }) => latency),
    corrected,
  };
}

/** Rounds to 0.1 ms, the finest resolution of a browser's clock, which keeps stored samples short. */
function computeIntervalMs(startMs: number | null, endMs: number | null): number | null {
  return startMs === null || endMs === null ? null : Math.round((endMs - startMs) * 10) / 10;
}
