import { UNIDENTIFIED } from "../keystrokes/layout.js";
import { selectKeystrokes } from "../keystrokes/select-keystrokes.js";
import type { Keystroke } from "../keystrokes/types.js";
import { sum } from "../math/statistics.js";
import { MAX_INDEX_OF_COINCIDENCE, MAX_WORD_LENGTH } from "./parameters.js";

/** The keystrokes of a session that are ordinary writing. */
export interface Prose {
  keystrokes: Keystroke[];
  /** The index of each in the session. */
  indices: number[];
}

const NAVIGATION_KEY_PATTERN = /^(Arrow|Page|Home$|End$)/;

/**
 * Removes navigation keys, repeats of one key, low-entropy runs and unidentified keys. Their rhythm is unlike the
 * same person's writing, so scoring them would lower genuine scores.
 */
export function extractProse(session: readonly Keystroke[]): Prose {
  const lowEntropyMask = findLowEntropyRuns(session);
  const indices = [...session.keys()].filter((index) => !lowEntropyMask[index] && isWritingKeystroke(session, index));
  return { keystrokes: selectKeystrokes(session, indices), indices };
}

function isWritingKeystroke(session: readonly Keystroke[], index: number): boolean {
  const { code, release } = session[index];
  if (code === UNIDENTIFIED || NAVIGATION_KEY_PATTERN.test(code)) return false;
  if (code !== session[index - 1]?.code) return true;
  // A double letter counts. A third press doesn't, nor does an auto-repeat that a logger wrote as a press.
  return release !== null && code !== session[index - 2]?.code;
}

/**
 * Returns a mask with 1 for each keystroke of a run between two spaces that is too long for a word and too repetitive
 * for any language, as when somebody taps a few keys at random.
 */
export function findLowEntropyRuns(session: readonly Keystroke[]): Uint8Array {
  const mask = new Uint8Array(session.length);
  let start = 0;
  for (let end = 0; end <= session.length; end++) {
    if (end < session.length && session[end].code !== "Space") continue;
    if (end - start > MAX_WORD_LENGTH && hasLowEntropy(session.slice(start, end))) mask.fill(1, start, end);
    start = end + 1;
  }
  return mask;
}

function hasLowEntropy(run: readonly Keystroke[]): boolean {
  const letters = run.filter(({ role }) => role === "LETTER");
  const countsByCode = new Map<string, number>();
  for (const { code } of letters) countsByCode.set(code, (countsByCode.get(code) ?? 0) + 1);
  const equalPairCount = sum([...countsByCode.values()].map((count) => count * (count - 1)));
  const pairCount = letters.length * (letters.length - 1);
  return letters.length > MAX_WORD_LENGTH && equalPairCount > MAX_INDEX_OF_COINCIDENCE * pairCount;
}
