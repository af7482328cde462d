/** Browsers' clocks tick every 16.7 or 20 ms at most, and every 100 ms when set to resist fingerprinting. */
export const MAX_CLOCK_STEP_MS = 21;
/** No finger releases a key sooner, but a touch keyboard sends its down and up events together. */
export const MIN_HOLD_MS = 12;

/** More letters than a word has in ordinary use. */
export const MAX_WORD_LENGTH = 40;
/**
 * The index of coincidence is the probability that two letters drawn from a text are the same key. It is about 0.07
 * in European languages, and lower in those written without spaces.
 */
export const MAX_INDEX_OF_COINCIDENCE = 0.085;

/**
 * How many profiles of a large gallery are scored in full: `keystrokeBudget` divided by the probe's length, within
 * `min` and `max`. A shorter probe needs a longer shortlist, since the approximate scores are noisier. Tuned on the
 * development users of the Buffalo sets and on half of the Aalto set.
 */
export const SHORTLIST_SIZE = { keystrokeBudget: 10_000, min: 20, max: 200 };
