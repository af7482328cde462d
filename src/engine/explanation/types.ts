/** The median timings of one key, digraph or word, in ms. */
export interface RhythmRow {
  label: string;
  occurrences: number;
  observedMs: number;
  /** The timings that the user's profile and the population predict for the same keystrokes. */
  personMs: number;
  populationMs: number;
}

export interface Evidence extends RhythmRow {
  /** The uncalibrated log-likelihood ratio (base e) of its keystrokes. Positive values support the claimed user. */
  weight: number;
}

/** Both lists are in descending order of absolute `weight`. */
export interface EvidenceLists {
  for: Evidence[];
  against: Evidence[];
}

/** Three views of the same keystrokes, so the weights of different views must not be added. */
export interface Explanation {
  /** Timed from press to release. */
  keys: EvidenceLists;
  /** Timed from the first press to the second. */
  digraphs: EvidenceLists;
  /** Timed from the first press to the last. */
  words: EvidenceLists;
}

/** Both lists are in descending order of `occurrences`. */
export interface Rhythm {
  holds: RhythmRow[];
  latencies: RhythmRow[];
}
