/** The constants of segmentation. All were tuned on the development users (see scoring/parameters.ts). */

/**
 * The range of the log ratio per keystroke that separates high segments from low ones. Genuine typing averages about
 * 0.4, and impostors' −0.25.
 */
export const DIVIDING_LEVEL = { min: 0, max: 0.2 };

/** The cost of a boundary, in log ratios: about 40 keystrokes' worth, so that a hesitation is not a segment. */
export const SWITCH_COST = 12;

/** The numerator of the term of the selection penalty that falls with a segment's length. */
export const SELECTION_PENALTY_SCALE = 300;

/** A segment is doubtful if its score plus its selection penalty is below this. */
export const MIN_TRUSTED_SEGMENT_SCORE = 1.5;

/** In keystrokes: the length of an outlier window, and the shortest remainder that is left at a sitting's edge. */
export const OUTLIER_WINDOW = { length: 400, minRemainder: 50 };

/** In keystrokes: how much prose around a window is needed, and how much is used, to fit a profile of its sitting. */
export const SITTING_CONTEXT = { minLength: 500, maxLengthPerSide: 800 };

/** A window is an outlier below this similarity. The sitting's own typist has about 0.22, a close impostor about 0. */
export const MAX_OUTLIER_SIMILARITY = 0.15;

/** The tests of `hasUnevenRhythm`, for turns of about 50 and 25 keystrokes. `windowLength` is in keystrokes. */
export const UNEVEN_RHYTHM_TESTS = [
  { windowLength: 30, maxLowMean: 0, minDispersion: 1.35, minDispersionZ: 2 },
  { windowLength: 12, maxLowMean: -0.05, minDispersion: 1.3, minDispersionZ: 2.5 },
];
/** The quantile of the windows' means that must be below `maxLowMean`. */
export const UNEVEN_RHYTHM_QUANTILE = 0.2;
/** In fewer keystrokes, one slip looks like a turn. */
export const MIN_UNEVEN_KEYSTROKE_COUNT = 150;
