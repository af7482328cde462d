import { browseTrie } from "../../../src/engine/context-tree/browse.js";
import { rankByVotes } from "../../../src/engine/context-tree/compare.js";
import { MatchBuffer } from "../../../src/engine/context-tree/match-buffer.js";
import { countVotes } from "../../../src/engine/context-tree/votes.js";
import { computeWordRows, createUniformWord } from "../../support/engine/context-tree-fixtures.js";

describe("Figure 2", () => {
  // The figure also draws A, T and W, which the method discards as single letters.
  const enrolled = [
    { text: "all", holds: [80, 117, 124], flights: [67, 122] },
    { text: "all", holds: [86, 112, 120], flights: [60, 118] },
    { text: "albert", holds: [112, 92, 127, 142, 154, 231], flights: [88, 49, 69, 73, 112] },
    { text: "the", holds: [45, 94, 83], flights: [67, 89] },
    { text: "there", holds: [98, 92, 122, 88, 82], flights: [81, 70, 65, 82] },
    { text: "this", holds: [90, 124, 79, 145], flights: [129, 111, 89] },
    { text: "word", holds: [152, 231, 129, 87], flights: [82, 123, 159] },
    { text: "wit", holds: [90, 113, 93], flights: [78, 92] },
  ];

  test("the straight tree has its nodes, with timings on each word's last letter", () => {
    const nodes = browseTrie(enrolled, "STRAIGHT", "", 10);
    expect(nodes.map(({ path, timings }) => path + "*".repeat(timings.length)).join(" ")).toBe(
      " a al alb albe alber albert* all** t th the* ther there* thi this* w wi wit* wo wor word*",
    );
    expect(nodes.find(({ path }) => path === "all")?.timings).toMatchObject([
      { PR: [80, 117, 124], RP: [67, 122] },
      { PR: [86, 112, 120], RP: [60, 118] },
    ]);
  });

  test("the inverted tree reverses the letters and each list", () => {
    expect(browseTrie(enrolled, "INVERTED", "siht", 0)[0].timings).toEqual([
      { PR: [145, 79, 124, 90], RP: [89, 111, 129], PP: [168, 235, 219], RR: [234, 190, 253] },
    ]);
  });

  test("browsing starts at a prefix, in either case, and stops at a depth", () => {
    expect(browseTrie(enrolled, "STRAIGHT", "TH", 1)).toMatchObject([
      { path: "th", letter: "h", depth: 2, childCount: 2, instancesBelow: 3 },
      { path: "the", letter: "e", depth: 3, childCount: 1, instancesBelow: 2 },
      { path: "thi", letter: "i", depth: 3, childCount: 1, instancesBelow: 1 },
    ]);
    expect(browseTrie(enrolled, "STRAIGHT", "thy", 1)).toEqual([]);
  });

  test.each([
    ["a leaf is the mean of its instances", "all", [83, 114.5, 122], [63.5, 120]],
    ["a word that is a prefix of another uses its own timings", "the", [45, 94, 83], [67, 89]],
    ["a node without timings pools the instances below it", "al", [278 / 3, 107], [215 / 3]],
    ["a chain reads the start of its only word", "wor", [152, 231, 129], [82, 123]],
  ])("%s", (_, text, holds, flights) => {
    expect(computeWordRows([{ text, holds, flights }], enrolled, { trees: "STRAIGHT" })).toMatchObject([
      { matched: text, md: 0 },
    ]);
  });
});

describe("Tables 1 and 2", () => {
  /** For each user: the word, its PR, RP, PP and RR distances, md and wmd. */
  const TABLE_1: [string, [string, number, number, number, number, number, number][]][] = [
    [
      "3207",
      [
        ["here", 69, 144, 176, 99, 30.5, 25.75],
        ["sun", 67, 19, 48, 21, 12.92, 12.92],
        ["there", 56, 135, 145, 93, 21.45, 18.18],
        ["moon", 88, 33, 66, 30, 13.56, 13.56],
      ],
    ],
    [
      "37",
      [
        ["here", 84, 200, 163, 124, 35.69, 30.79],
        ["sun", 71, 16, 58, 74, 18.25, 18.25],
        ["there", 72, 187, 145, 110, 25.7, 21.93],
        ["moon", 66, 25, 70, 60, 13.81, 13.81],
      ],
    ],
    [
      "192",
      [
        ["here", 23, 11, 16, 20, 4.38, 4.38],
        ["sun", 15, 15, 14, 23, 5.58, 5.58],
        ["there", 34, 20, 13, 18, 4.25, 4.25],
        ["moon", 20, 30, 15, 28, 5.81, 5.81],
      ],
    ],
    [
      "56",
      [
        ["here", 71, 13, 43, 59, 11.63, 11.63],
        ["sun", 48, 31, 24, 17, 10, 10],
        ["there", 80, 22, 55, 48, 10.25, 10.25],
        ["moon", 56, 40, 40, 25, 10.06, 10.06],
      ],
    ],
    [
      "78",
      [
        ["here", 60, 120, 155, 140, 29.69, 24.79],
        ["sun", 30, 15, 10, 45, 8.33, 8.33],
        ["there", 52, 112, 163, 132, 22.95, 18.77],
        ["moon", 33, 5, 3, 38, 4.94, 4.94],
      ],
    ],
  ];

  /** The paper prints its gdmed and gdwm columns swapped; these follow its equations 5 and 6. */
  const TABLE_2 = [
    [19.61, 17.51, 17.6, 15.87],
    [23.36, 21.98, 21.2, 20.09],
    [5.01, 4.98, 5.01, 4.98],
    [10.48, 10.16, 10.48, 10.16],
    [16.48, 15.64, 14.21, 13.55],
  ];

  /** Within the rounding to two decimals. */
  const matchRounded = (value: number) => expect.closeTo(value, 1.9);

  // The paper gives the distances but not the timings, so they are added to the buffer directly.
  function createMatchBuffer(rows: (typeof TABLE_1)[number][1]) {
    const matches = new MatchBuffer(rows.length, "CHEBYSHEV");
    for (const [word, ...values] of rows) {
      matches.latestDistances.set(values.slice(0, 4));
      matches.appendLatestDistances(word.length);
    }
    return matches;
  }

  test.each(TABLE_1)("md and wmd of user %s", (_, rows) => {
    const matches = createMatchBuffer(rows);
    expect(rows.map((_, index) => [matches.meanDistances[index], matches.weightedMeanDistances[index]])).toEqual(
      rows.map((row) => [matchRounded(row[5]), matchRounded(row[6])]),
    );
  });

  test("gd values and votes", () => {
    const gds = TABLE_1.map(([, rows]) => createMatchBuffer(rows).computeGlobalDistances());
    expect(gds.map((gd) => [gd?.mean, gd?.median, gd?.weightedMean, gd?.weightedMedian])).toEqual(
      TABLE_2.map((row) => row.map(matchRounded)),
    );
    const votes = countVotes(gds);
    expect(votes).toEqual([0, 0, 4, 0, 0]);
    const comparisons = gds.map((gd, index) => ({ gd, votes: votes[index], wordsFound: 4, enoughWords: false }));
    expect(rankByVotes(comparisons).map((index) => TABLE_1[index][0])).toEqual(["192", "56", "78", "3207", "37"]);
  });

  test("the first row, from timings", () => {
    const enrolled = { text: "here", holds: [132, 55, 100, 169], flights: [244, 100, 100] };
    expect(computeWordRows([createUniformWord("here", 100, 100)], [enrolled], { trees: "STRAIGHT" })).toEqual([
      {
        word: "here",
        matched: "here",
        direction: "STRAIGHT",
        depth: 4,
        distances: { PR: 69, RP: 144, PP: 176, RR: 99 },
        md: 30.5,
        wmd: 25.75,
      },
    ]);
  });
});
