import { createEmptyStreams, summarizeComposition } from "./composition/compose.js";
import type { CompositionSummary, TextContext } from "./composition/types.js";
import { repair } from "./keystrokes/repair.js";
import type { Stream, Typing } from "./keystrokes/types.js";
import { sum } from "./math/statistics.js";
import { type AssessedProbe, assessQuality } from "./quality/assess-quality.js";

/** The longest run of deleted and deleting keystrokes that is a correction: a word, and its Backspaces. */
const MAX_CORRECTION_KEYSTROKE_COUNT = 24;
/** Corrections are about 14% of an essay's keystrokes. Far more could outweigh the text itself. */
const MAX_CORRECTION_FRACTION = 0.35;

/** If the keys alone imply a shorter text, the typing is judged as a whole: a line has no room for filler. */
const MIN_INFERRED_TEXT_KEYSTROKE_COUNT = 60;

/** An impostor's passage of fewer characters than this is seldom detected, so hiding it gains nothing. */
const MIN_UNCONFIRMED_DELETION_LENGTH = 150;

interface SubmittedText extends TextContext {
  /** The text that was handed in. Without it, the text is that of the streams' edits, or unknown. */
  finalText?: string | null;
  /** Scores every keystroke, as enrollment would use them, instead of those of the text. */
  includesDeletedTyping?: boolean;
}

/** A session's recorded `streams`, its repaired `typing`, or both. Without `streams`, it has no edits. */
export type SessionInput = SubmittedText &
  ({ streams: readonly Stream[]; typing?: Typing } | { streams?: undefined; typing: Typing });

export interface SubmittedTyping {
  typing: Typing;
  composition: CompositionSummary;
  /** False with neither a final text nor edits: pasted text is then invisible. */
  isTextKnown: boolean;
  /** 1 for each of `typing.keystrokes` that is scored unless it has a defect. */
  includedMask: Uint8Array;
  probe: AssessedProbe;
}

/** Finds the keystrokes that produced the submitted text, and which of them can be scored. */
export function assessSubmittedTyping(session: SessionInput): SubmittedTyping {
  const { streams, finalText = null } = session;
  const typing = session.typing ?? repair(streams ?? []);
  const composition = summarizeComposition(streams ?? createEmptyStreams(typing), typing, finalText, session);
  const isTextKnown = finalText !== null || composition.accountedFor !== null;
  const textMask = isTextKnown ? composition.survivingMask : includeCorrections(composition.survivingMask);
  const includedMask = session.includesDeletedTyping ? textMask.map(() => 1) : textMask;
  return { typing, composition, isTextKnown, includedMask, probe: assessQuality(typing, includedMask) };
}

/** The same session with every keystroke scored. It reuses the repair and the composition. */
export function includeDeletedTyping(submitted: SubmittedTyping): SubmittedTyping {
  const includedMask = submitted.includedMask.map(() => 1);
  return { ...submitted, includedMask, probe: assessQuality(submitted.typing, includedMask) };
}

/**
 * True if many typed characters are not scored only because the keys imply their deletion. The keys don't show a click,
 * after which Ctrl+A or a run of Backspaces may have deleted nothing.
 */
export function hasUnconfirmedDeletion({ typing, isTextKnown, includedMask }: SubmittedTyping): boolean {
  if (isTextKnown) return false;
  const deleted = typing.keystrokes.filter(({ character }, index) => character !== null && !includedMask[index]);
  return deleted.length >= MIN_UNCONFIRMED_DELETION_LENGTH;
}

/**
 * Without a text, a result is about the typing itself, and how a person corrects a slip is part of their rhythm. This
 * adds the short gaps in `survivingMask`, unless they are so many that they could decide the score.
 */
function includeCorrections(survivingMask: Uint8Array): Uint8Array {
  const survivingCount = sum(survivingMask);
  if (survivingCount < MIN_INFERRED_TEXT_KEYSTROKE_COUNT) return survivingMask.map(() => 1);
  const mask = survivingMask.slice();
  let gapStart = 0;
  for (let index = 0; index <= mask.length; index++) {
    if (index < mask.length && !survivingMask[index]) continue;
    if (index - gapStart <= MAX_CORRECTION_KEYSTROKE_COUNT) mask.fill(1, gapStart, index);
    gapStart = index + 1;
  }
  return survivingCount >= (1 - MAX_CORRECTION_FRACTION) * sum(mask) ? mask : survivingMask;
}
