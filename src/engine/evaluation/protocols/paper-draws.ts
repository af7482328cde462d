import { extractWords, type Word } from "../../context-tree/words.js";
import type { LabeledTyping } from "../../keystrokes/types.js";
import { type Random, createSeededRandom } from "../../math/random.js";
import { CorpusTooSmallError, groupSessionsByUser } from "../corpus.js";

export interface DrawOptions {
  draws: number;
  /** The number of users in each draw. */
  users: number;
  seed: number;
}

/** Section 3.8 of the paper. */
export const PAPER_DRAWS: Readonly<DrawOptions> = { draws: 30, users: 40, seed: 1 };
const TEST_FRACTION = 0.3;

/** One test of a session, among the users of one draw. */
export interface DrawTrial {
  draw: number;
  /** Indices into `Draws.enrollments`. */
  candidates: readonly number[];
  /** Index into `candidates`. */
  author: number;
}

/** Draws often repeat a user's split or a test session, so each is listed, and later processed, only once. */
export interface Draws {
  enrollments: Word[][];
  probes: { words: Word[]; trials: DrawTrial[] }[];
}

/** Draws users at random, and splits the sessions of each at random: 70% enrolled, 30% tested. */
export function generateDraws(corpus: readonly LabeledTyping[], { draws, users, seed }: DrawOptions): Draws {
  const eligibleUsers = groupSessionsByUser(corpus)
    .filter(({ sessions }) => sessions.length >= 2)
    .map(({ user, sessions }) => ({
      user,
      sessions: sessions.map(({ keystrokes }) => ({ words: extractWords(keystrokes), trials: [] as DrawTrial[] })),
    }));
  if (eligibleUsers.length < users) {
    throw new CorpusTooSmallError(
      `The paper's protocol draws ${users} users with at least 2 sessions each, but the corpus has ${eligibleUsers.length}.`,
    );
  }

  const random = createSeededRandom(seed);
  const enrollments: Word[][] = [];
  const enrollmentIndices = new Map<string, number>();
  for (let draw = 0; draw < draws; draw++) {
    const candidates: number[] = [];
    for (const { user, sessions } of random.shuffle(eligibleUsers).slice(0, users)) {
      const testIndices = drawTestIndices(sessions.length, random);
      for (const index of testIndices) sessions[index].trials.push({ draw, candidates, author: candidates.length });

      const splitKey = JSON.stringify([user, testIndices]);
      const enrollmentIndex = enrollmentIndices.get(splitKey) ?? enrollments.length;
      enrollmentIndices.set(splitKey, enrollmentIndex);
      enrollments[enrollmentIndex] ??= sessions.flatMap(({ words }, index) =>
        testIndices.includes(index) ? [] : words,
      );
      candidates.push(enrollmentIndex);
    }
  }
  return {
    enrollments,
    probes: eligibleUsers.flatMap(({ sessions }) => sessions).filter(({ trials }) => trials.length > 0),
  };
}

/** For `sessionCount` ≥ 2, rounding leaves at least one test session and one enrolled session. */
function drawTestIndices(sessionCount: number, random: Random): number[] {
  const indices = Array.from({ length: sessionCount }, (_, index) => index);
  return random
    .shuffle(indices)
    .slice(0, Math.round(sessionCount * TEST_FRACTION))
    .sort((first, second) => first - second);
}
