/** The constants of trust and of the search for shared typists. All were tuned on the verdicts' development set. */

/**
 * The keystrokes before a batch that are used to estimate the current pace, so that a keyboard change is not counted as
 * new evidence in every batch.
 */
export const TRUST_CONTEXT_KEYSTROKE_COUNT = 30;

/** The keystrokes before a batch in which defects are sought together with it. */
export const DEFECT_CONTEXT_KEYSTROKE_COUNT = 60;

/**
 * Holds that a timer makes are a defect only after 25 to 100 keystrokes, by when they could have raised the alarm. So
 * trust also skips a run of `minLength` holds that each differ from the previous one by at most `toleranceMs`.
 */
export const STEADY_HOLD_RUNS = [
  { toleranceMs: 5, minLength: 7 },
  { toleranceMs: 20, minLength: 16 },
];

/** The most keystrokes scored in one step. With their context, they fill one local window of the likelihood model. */
export const MAX_STEP_KEYSTROKE_COUNT = 30;

/**
 * The cumulative negative log ratio that lowers the level from 1 to 0. The mean log ratio per keystroke is about 0.4
 * for the genuine user and −0.25 for an impostor.
 */
export const CUSUM_THRESHOLD = 23;

/** A sample of one typist's work. `min` is about the smallest profile that is calibrated, and `max` bounds run time. */
export const SAMPLE_KEYSTROKE_COUNT = { min: 150, max: 2_000 };

/** Each sample is scored against only its nearest samples of other users and of its own, so the cost is nearly linear. */
export const NEIGHBOR_COUNT = { otherUsers: 4, sameUser: 2 };

/**
 * The score that first links two users' samples is `base`, plus `perDecade` for each factor of ten in the number of
 * pairs that could have been linked, and at least `min`.
 */
export const LINK_THRESHOLD = { base: 1.2, perDecade: 0.5, min: 2.5 };

/**
 * The same for reporting a group of only two users with no MISMATCH in it. Two honest people can type almost alike, far
 * more often than the likelihood ratios imply, but three seldom do.
 */
export const TWO_USER_THRESHOLD = { base: 3.7, perDecade: 0.5, min: 4 };

/**
 * Joining a group that exists is one test for each sample rather than for each pair, so its threshold is lower by
 * `discount`, and at least `min`.
 */
export const JOIN_THRESHOLD = { discount: 2, min: 1.25 };

/**
 * Two samples that make capitals with different keys lose `penalty` from their score. Among the development users that
 * held for 30% of the pairs by two people, and for none of the 104 pairs by one.
 */
export const HABIT_DIFFERENCE = { minCapitalCount: 10, minDistance: 0.7, penalty: 2 };

/** Cohort normalization is skipped for a pair that is further than this below its threshold without it. */
export const SCREENING_MARGIN = 1;

/** Two clusters are compared by at most this many samples of each. */
export const MAX_LINKAGE_SAMPLE_COUNT = 3;
