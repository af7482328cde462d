import {
  computeComparisonScore,
  computeFeatureDistances,
  rankByVotes,
} from "../../../src/engine/context-tree/compare.js";
import { buildTreeModel } from "../../../src/engine/context-tree/model.js";
import {
  compareWithGallery,
  computeWordRows,
  createOptions,
  createUniformWord,
} from "../../support/engine/context-tree-fixtures.js";

const STRAIGHT = { trees: "STRAIGHT" } as const;
const listMatches = (...args: Parameters<typeof computeWordRows>) =>
  computeWordRows(...args).map(({ matched }) => matched);

describe("search", () => {
  test.each([
    ["R2", ["sun"]],
    ["R1", ["sun", "set"]],
    ["R0", ["sun", "set", "up"]],
  ] as const)("recursion %s applies to a word's remainder, but not to an unmatched word", (recursion, expected) => {
    const enrolled = ["sun", "set", "up"].map((text) => createUniformWord(text));
    expect(
      listMatches([createUniformWord("sunsetxup"), createUniformWord("xsun")], enrolled, { ...STRAIGHT, recursion }),
    ).toEqual(expected);
  });

  test("the combined tree finds both ends of a word and counts it once", () => {
    const enrolled = [createUniformWord("walk"), createUniformWord("sing")];
    expect(listMatches([createUniformWord("walking")], enrolled)).toEqual(["walk", "ing"]);
    expect(compareWithGallery([createUniformWord("walking")], [enrolled])[0].wordsFound).toBe(1);
  });

  test("the length range applies to probe and model", () => {
    const range = { ...STRAIGHT, minWordLength: 3, maxWordLength: 4 };
    expect(
      listMatches(
        [createUniformWord("th"), createUniformWord("then"), createUniformWord("these")],
        [createUniformWord("the"), createUniformWord("thence")],
        range,
      ),
    ).toEqual(["the"]);
  });

  test("trigraphs match exactly, at any position in a word", () => {
    expect(
      listMatches(
        [createUniformWord("other"), createUniformWord("th")],
        [createUniformWord("there"), createUniformWord("otx")],
        { units: "TRIGRAPHS" },
      ),
    ).toEqual(["the", "her"]);
  });

  test.each([
    ["CHEBYSHEV", 40],
    ["MANHATTAN", 70],
    ["EUCLIDEAN", 50],
  ] as const)("%s distance", (distance, expected) => {
    const probe = { text: "ab", holds: [110, 40], flights: [40] };
    expect(computeWordRows([probe], [createUniformWord("ab")], { distance })[0].distances.PR).toBe(expected);
  });
});

describe("cleaning", () => {
  const computeHoldDistance = (typicalCount: number, cleaning: boolean) =>
    computeWordRows(
      [createUniformWord("ab")],
      [...Array(typicalCount).fill(createUniformWord("ab")), createUniformWord("ab", 190)],
      { cleaning },
    )[0].distances.PR;

  test("drops an instance with a z-score above 3, and keeps one with exactly 3", () => {
    expect([computeHoldDistance(10, true), computeHoldDistance(10, false), computeHoldDistance(9, true)]).toEqual([
      0, 10, 11,
    ]);
  });

  test("keeps all instances when each has an outlying interval", () => {
    const word = createUniformWord("abcdefghijk");
    const enrolled = word.holds.map((_, slowIndex) => ({ ...word, holds: word.holds.with(slowIndex, 190) }));
    expect(computeWordRows([word], enrolled)[0].distances.PR).toBe(10);
  });
});

describe("results", () => {
  test("distances over 500 ms have no weight", () => {
    const outlier = { text: "ab", holds: [2080, 2080], flights: [-900] };
    expect(computeWordRows([outlier], [createUniformWord("ab")])[0].wmd).toBeNull();
    expect(compareWithGallery([outlier], [[createUniformWord("ab")]])[0]).toMatchObject({
      votes: 2,
      gd: { weightedMean: null, weightedMedian: null },
    });
  });

  test("a feature's weights come from its undivided distances", () => {
    const options = createOptions(STRAIGHT);
    const [holds] = computeFeatureDistances(
      [createUniformWord("ab", 100), createUniformWord("ab", 230), createUniformWord("ab", 680)],
      buildTreeModel([createUniformWord("ab")], options),
      options,
    );
    expect(holds).toEqual({
      feature: "PR",
      gd: { mean: 385 / 3, median: 75, weightedMean: (15 * 10 + 5 * 75) / 20, weightedMedian: 10 },
    });
  });

  test("more than 50 words found are enough", () => {
    const hasEnoughWords = (count: number) =>
      compareWithGallery(Array(count).fill(createUniformWord("ab")), [[createUniformWord("ab")]])[0].enoughWords;
    expect([hasEnoughWords(50), hasEnoughWords(51)]).toEqual([false, true]);
  });

  test("ties share the votes and keep their order, and candidates without a match come last", () => {
    const comparisons = compareWithGallery(
      [createUniformWord("ab")],
      [
        [],
        [createUniformWord("ab", 120)],
        [createUniformWord("ab", 90)],
        [createUniformWord("ab", 70)],
        [createUniformWord("xy")],
      ],
    );
    expect(comparisons.map(({ votes }) => votes)).toEqual([0, 0, 4, 4, 0]);
    expect(comparisons[0]).toEqual({ wordsFound: 0, enoughWords: false, votes: 0, gd: null });
    expect(rankByVotes(comparisons)).toEqual([2, 3, 1, 0, 4]);
    expect(comparisons.map(computeComparisonScore).every(Number.isFinite)).toBe(true);
  });

  test("an empty probe gives no votes", () => {
    expect(compareWithGallery([], [[createUniformWord("ab")]])).toEqual([
      { wordsFound: 0, enoughWords: false, votes: 0, gd: null },
    ]);
  });
});
