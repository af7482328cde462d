// Options and constants of the context-tree method of Dorca Josa, Morán Moreno and Santamaría Pérez. In this
// directory, the numbers of sections, equations, figures and tables refer to their paper.

export const DIRECTIONS = ["STRAIGHT", "INVERTED"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface ContextTreeOptions {
  /** Read words from their first letter, from their last, or both ways. */
  trees: Direction | "COMBINED";
  /**
   * After a partial match, the word's remainder is searched from each letter (R0), from its first (R1), or not
   * (R2).
   */
  recursion: "R0" | "R1" | "R2";
  /** Words whose length is outside this inclusive range are excluded from both models and probes. */
  minWordLength: number;
  maxWordLength: number | null;
  /** `Comparison.enoughWords` is true if at least this many words were found. */
  minWordsFound: number;
  distance: "CHEBYSHEV" | "MANHATTAN" | "EUCLIDEAN";
  /** If true, a word's outlying instances are excluded from its mean. */
  cleaning: boolean;
  /** TRIGRAPHS is the paper's baseline: any three consecutive letters, at any position in a word. */
  units: "WORDS" | "TRIGRAPHS";
}

/** Section 3.3: a single letter has no latencies. This is also the minimum depth of a match. */
export const MIN_WORD_LENGTH = 2;

/** The best cell of Table 3, whose "more than 50 words" is 51 or more. */
export const DEFAULT_CONTEXT_TREE_OPTIONS: Readonly<ContextTreeOptions> = {
  trees: "COMBINED",
  recursion: "R2",
  minWordLength: MIN_WORD_LENGTH,
  maxWordLength: null,
  minWordsFound: 51,
  distance: "CHEBYSHEV",
  cleaning: true,
  units: "WORDS",
};

/** Section 3.2: a longer time from one letter's release to the next one's press ends the word. */
export const MAX_FLIGHT_MS = 300;

/** Section 3.3: an instance further than this many standard deviations from the mean is an outlier. */
export const OUTLIER_Z_SCORE = 3;

/**
 * Times closer than this are treated as equal. Clock quantization often puts a value exactly on a threshold or in a
 * tie, and floating-point error, which depends on the order of summation, must not decide those cases.
 */
export const TOLERANCE_MS = 1e-6;

/** Section 3.6: a distance has weight 15 up to 100 ms, 5 up to 200 ms, 1 up to 500 ms, and 0 beyond. */
const WEIGHTS_BY_100_MS_BIN = Float64Array.of(15, 5, 1, 1, 1);

/** Uses a lookup table, because a chain of comparisons would cause branch mispredictions. */
export function getDistanceWeight(distanceMs: number): number {
  const bin = (distanceMs - TOLERANCE_MS) * 0.01;
  return bin < WEIGHTS_BY_100_MS_BIN.length ? WEIGHTS_BY_100_MS_BIN[bin | 0] : 0;
}
