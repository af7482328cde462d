import type { Typing } from "../keystrokes/types.js";
import type { IndexRange } from "../likelihood/index.js";
import type { Random } from "../math/random.js";
import { sliceTyping } from "../quality/assess-quality.js";
import { concatenateTypings } from "./samples.js";

export const DOCUMENT_KINDS = ["forged", "honest, short", "honest, whole session", "honest, several sessions"] as const;
export type DocumentKind = (typeof DOCUMENT_KINDS)[number];

export interface Document {
  kind: DocumentKind;
  typing: Typing;
  /** The indices of the impostor's keystrokes. Only in a forged document. */
  impostorRange?: IndexRange;
}

/** The length of a forged or short document, and of the impostor's passage in a forged one. */
const DOCUMENT_KEYSTROKE_COUNT = 1200;
const IMPOSTOR_KEYSTROKE_COUNT = 400;
const FORGERY_COUNT_PER_SESSION = 3;

/** The genuine documents made from `session`, and forgeries of it by a random subset of `impostorSessions`. */
export function buildDocuments(session: Typing, impostorSessions: readonly Typing[], random: Random): Document[] {
  const wholeSession: Document = { kind: "honest, whole session", typing: session };
  if (session.keystrokes.length < DOCUMENT_KEYSTROKE_COUNT) return [wholeSession];
  const eligibleSessions = impostorSessions.filter(({ keystrokes }) => keystrokes.length >= IMPOSTOR_KEYSTROKE_COUNT);
  return [
    wholeSession,
    { kind: "honest, short", typing: sliceTyping(session, 0, DOCUMENT_KEYSTROKE_COUNT) },
    ...random
      .shuffle(eligibleSessions)
      .slice(0, FORGERY_COUNT_PER_SESSION)
      .map((impostorSession) => buildForgedDocument(session, impostorSession, random)),
  ];
}

/** Replaces a random range of `genuineSession` with the start of `impostorSession`. */
function buildForgedDocument(genuineSession: Typing, impostorSession: Typing, random: Random): Document {
  const start = random.drawInteger(DOCUMENT_KEYSTROKE_COUNT - IMPOSTOR_KEYSTROKE_COUNT + 1);
  const end = start + IMPOSTOR_KEYSTROKE_COUNT;
  const parts = [
    sliceTyping(genuineSession, 0, start),
    sliceTyping(impostorSession, 0, IMPOSTOR_KEYSTROKE_COUNT),
    sliceTyping(genuineSession, end, DOCUMENT_KEYSTROKE_COUNT),
  ];
  return { kind: "forged", typing: concatenateTypings(parts), impostorRange: { start, end } };
}

/** Concatenates sessions into one document, with separate streams, like an essay written over several days. */
export function buildMultiSessionDocument(sessions: readonly Typing[]): Document {
  let streamCount = 0;
  const keystrokes = sessions.flatMap((session) => {
    const streamOffset = streamCount;
    streamCount += (session.keystrokes.at(-1)?.stream ?? 0) + 1;
    return session.keystrokes.map((keystroke) => ({ ...keystroke, stream: streamOffset + keystroke.stream }));
  });
  return { kind: "honest, several sessions", typing: { keystrokes, quality: sessions[0].quality } };
}
