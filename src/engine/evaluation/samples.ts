/** Functions that split, join and transform sessions into the probes that protocols test. */
import { range } from "d3-array";
import { repair } from "../keystrokes/repair.js";
import type { Keystroke, LabeledTyping, Typing } from "../keystrokes/types.js";
import { toFragments } from "../enrollment/fragments.js";
import { createSeededRandom } from "../math/random.js";
import { sliceTyping } from "../quality/assess-quality.js";
import { selectEnrollableKeystrokes } from "../quality/enrollment-fitness.js";

/** A number of keystrokes, or a whole session. */
export type ProbeLength = number | "whole";

/** Limits the influence of long sessions on the error rates. */
const MAX_WINDOW_COUNT_PER_SESSION = 4;

/** A typical latency, so that the splice points are not detectable from a pause. */
const SPLICE_LATENCY_MS = 300;

const LETTER_CODES = Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZ", (letter) => `Key${letter}`);
const SHUFFLE_SEED = 1;

/** The first complete, non-overlapping windows of `length` keystrokes. */
export function splitIntoWindows(session: Typing, length: ProbeLength): Typing[] {
  if (length === "whole") return [session];
  const windowCount = Math.min(MAX_WINDOW_COUNT_PER_SESSION, Math.floor(session.keystrokes.length / length));
  return range(windowCount).map((index) => sliceTyping(session, index * length, (index + 1) * length));
}

/** Joins `parts` into one stream, with `pauseMs` from the last press of each part to the first press of the next. */
export function concatenateKeystrokes<Item extends Keystroke>(
  parts: readonly (readonly Item[])[],
  pauseMs = SPLICE_LATENCY_MS,
): Item[] {
  const joined: Item[] = [];
  for (const keystrokes of parts) {
    if (keystrokes.length === 0) continue;
    const shiftMs = (joined.at(-1)?.press ?? 0) + pauseMs - keystrokes[0].press;
    keystrokes.forEach((keystroke, index) => {
      const { press, release, follows } = keystroke;
      joined.push({
        ...keystroke,
        press: press + shiftMs,
        release: release === null ? null : release + shiftMs,
        stream: 0,
        follows: index === 0 ? joined.length > 0 : follows,
      });
    });
  }
  return joined;
}

/** `concatenateKeystrokes`, with the quality report of the first part. */
export function concatenateTypings(parts: readonly Typing[], pauseMs?: number): Typing {
  const keystrokesByPart = parts.map(({ keystrokes }) => keystrokes);
  return { keystrokes: concatenateKeystrokes(keystrokesByPart, pauseMs), quality: parts[0].quality };
}

/** Applies one permutation of the letter keys to every session, to simulate a language that the model does not know. */
export function shuffleLetters(corpus: readonly LabeledTyping[]): LabeledTyping[] {
  const shuffled = createSeededRandom(SHUFFLE_SEED).shuffle(LETTER_CODES);
  const codeMap = new Map(LETTER_CODES.map((code, index) => [code, shuffled[index]]));
  return corpus.map((session) => ({
    ...session,
    keystrokes: session.keystrokes.map((keystroke) => ({
      ...keystroke,
      code: codeMap.get(keystroke.code) ?? keystroke.code,
    })),
  }));
}

/** Returns the data that remains for enrollment after the session's text is deleted. */
export function reduceToFragments(session: LabeledTyping): LabeledTyping {
  const sittings = toFragments(selectEnrollableKeystrokes(session));
  const streams = sittings.map((events) => ({ batches: [{ number: 0, events, edits: [], focusLosses: [] }] }));
  return { ...session, ...repair(streams) };
}
