import { compareWords, rankByVotes } from "../../../src/engine/context-tree/compare.js";
import { buildTreeModel } from "../../../src/engine/context-tree/model.js";
import { DEFAULT_CONTEXT_TREE_OPTIONS } from "../../../src/engine/context-tree/parameters.js";
import { generateDraws } from "../../../src/engine/evaluation/protocols/paper-draws.js";
import { evaluatePaperProtocol } from "../../../src/engine/evaluation/protocols/paper.js";
import { simulateCorpus } from "../../support/evaluation-corpus.js";

const DRAWS = { draws: 4, users: 5, seed: 1 };
/** The sessions are short so that some are misidentified. */
const corpus = simulateCorpus(8, 10, 20);

test("each draw tests 30% of its users' sessions, none of them enrolled", () => {
  const { enrollments, probes } = generateDraws(corpus, DRAWS);
  const trials = probes.flatMap(({ words, trials }) => trials.map((trial) => ({ words, ...trial })));
  expect(trials).toHaveLength(4 * 5 * 3);
  for (const { words, candidates } of trials) {
    expect(new Set(candidates).size).toBe(5);
    expect(candidates.some((candidate) => enrollments[candidate].includes(words[0]))).toBe(false);
  }
});

test("the draws depend on the seed, and not on the order of the corpus", () => {
  expect(generateDraws(corpus.toReversed(), DRAWS)).toEqual(generateDraws(corpus, DRAWS));
  expect(generateDraws(corpus, { ...DRAWS, seed: 2 })).not.toEqual(generateDraws(corpus, DRAWS));
});

test("the rates equal those from running each trial separately", () => {
  const options = DEFAULT_CONTEXT_TREE_OPTIONS;
  const { enrollments, probes } = generateDraws(corpus, DRAWS);
  const errorCount = probes.flatMap(({ words, trials }) =>
    trials.filter(({ candidates, author }) => {
      const comparisons = compareWords(
        words,
        candidates.map((index) => buildTreeModel(enrollments[index], options)),
        options,
      );
      return rankByVotes(comparisons)[0] !== author || comparisons[author].gd === null;
    }),
  ).length;

  const { defaults, grid, trigraphs } = evaluatePaperProtocol(corpus, DRAWS);
  expect(errorCount).toBeGreaterThan(0);
  expect(defaults).toMatchObject({
    recursion: "R2",
    allSessions: {
      sessions: 15,
      falseRejectionRate: expect.closeTo(errorCount / 60, 9),
      falseAcceptanceRate: expect.closeTo(errorCount / 240, 9),
    },
    enoughWords: null,
  });
  expect(grid).toHaveLength(12);
  expect(trigraphs.units).toBe("TRIGRAPHS");
});

test("rejects drawing more users than have two sessions", () => {
  expect(() => evaluatePaperProtocol(corpus.slice(0, 41), DRAWS)).toThrow(
    "The paper's protocol draws 5 users with at least 2 sessions each, but the corpus has 4.",
  );
});
