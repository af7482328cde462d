// These values are heuristic, not fitted. Text lengths exclude white space.

/**
 * If `accountedFor` is below this fraction, the keystroke timings don't show who wrote the text. The threshold allows
 * for quotations, a pasted bibliography and a spell checker. It is well above the value for a half-pasted text, and
 * for two essays on one topic that only share phrases.
 */
export const MIN_ACCOUNTED_FOR = 0.7;

/** A common substring of this length, almost three English words, is an anchor: it counts as the same passage. */
export const MIN_ANCHOR_LENGTH = 12;

/** Matches of this length are found first, so that a phrase that recurs can't take characters from a long passage. */
export const LONG_ANCHOR_LENGTH = 40;

/**
 * Further passes accept shorter matches in the gaps between anchors: first an inserted word, then a corrected
 * letter.
 */
export const GAP_FILL_PASSES = [
  { maxGapLength: 60, minMatchLength: 4 },
  { maxGapLength: 3, minMatchLength: 1 },
] as const;

/** Text shorter than an anchor is searched for only in this many of the most recently removed characters. */
export const RECENT_REMOVAL_LENGTH = 2000;

/** The number of offsets or keystrokes tried for one match. The bound keeps matching linear on repetitive input. */
export const MAX_CANDIDATE_COUNT = 32;

/** How long an edit may follow its keydown. A blocked page applies edits late. */
export const MAX_EDIT_LAG_MS = 10_000;
/** How long an edit may precede its keydown, because of the client's rounding. */
export const MAX_EDIT_LEAD_MS = 100;
/** How long an edit may follow a keydown whose character is unknown, which can be matched only by time. */
export const MAX_UNIDENTIFIED_EDIT_LAG_MS = 500;

/** Bounds the text that one edit can enter as COMPOSED to a few words. A CJK character counts `CJK_WEIGHT` times. */
export const MAX_COMPOSED_LENGTH = 36;
export const CJK_WEIGHT = 3;
/** Without edits, each key of an input method explains this much of the final text, including white space. */
export const MAX_COMPOSED_LENGTH_PER_KEY = 7;
/** The most keys that an input method converts to one character: `zhuang`, a separator and the key that commits. */
export const MAX_KEYS_PER_CHARACTER = 8;

/** A deletion up to this length is a correction within a word or two. */
export const MAX_CORRECTION_LENGTH = 16;
/** How long after deleting letters an input method may insert them again. */
export const MAX_REWRITE_DELAY_MS = 250;

/** The customary pause threshold in writing research. */
export const MIN_PAUSE_MS = 2000;

/** A longer pause is excluded from `activeMs`. */
export const MAX_ACTIVE_PAUSE_MS = 60_000;

/** Bounds a typed span in writing systems that have no spaces. */
export const MAX_SPAN_KEYSTROKE_COUNT = 32;

/** Bounds memory, in UTF-16 code units inserted by all edits. Three times the longest text that the server accepts. */
export const MAX_INSERTED_LENGTH = 6_000_000;
