import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { compareWords, computeFeatureDistances, rankByVotes } from "../../src/engine/context-tree/compare.js";
import { DEFAULT_CONTEXT_TREE_OPTIONS as options } from "../../src/engine/context-tree/parameters.js";
import { extractWords } from "../../src/engine/context-tree/words.js";
import { CONTEXT_TREE as method } from "../../src/engine/evaluation/context-tree-method.js";
import { groupSessionsByUser } from "../../src/engine/evaluation/corpus.js";
import { evaluateOtherDays } from "../../src/engine/evaluation/protocols/other-days.js";
import { createStudy } from "../../src/engine/evaluation/study.js";
import { repair } from "../../src/engine/keystrokes/repair.js";
import type { Keystroke, LabeledTyping } from "../../src/engine/keystrokes/types.js";
import { readCorpus } from "../../src/formats/corpus.js";

const dataDirectory = process.env.KEYWITNESS_REAL_DATA ?? "";
const buffalo = join(dataDirectory, "buffalo-free.csv.gz");

const KEYBOARDS = [
  { name: "same", includes: (user: string) => Number(user) <= 75 },
  { name: "changed", includes: (user: string) => Number(user) > 75 },
];

/** Each row: the probe length, and an independent implementation's error rates in percent for each of `KEYBOARDS`. */
const REFERENCE_ERRORS = [
  [500, 4.9, 29.8],
  [100, 35.0, 64.8],
];

const parseCsv = (csv: Buffer) =>
  Papa.parse<Record<string, string>>(csv.toString(), { header: true, skipEmptyLines: true }).data;

/** Reads the file as that implementation did, without repair: Ctrl+C types a letter, and holds of 0 are kept. */
function readUnrepaired(): LabeledTyping[] {
  const { quality } = repair([]);
  const sessions = new Map<string, LabeledTyping & { keystrokes: Keystroke[] }>();
  for (const { user, session, code, press, release } of parseCsv(gunzipSync(readFileSync(buffalo)))) {
    const typing = sessions.get(`${user} ${session}`) ?? { user, session, keystrokes: [], quality };
    sessions.set(`${user} ${session}`, typing);
    const character = /^Key(.)$/.exec(code)?.[1] ?? null;
    const otherRole = /^(Shift|CapsLock)/.test(code) ? "SKIPPED" : "BOUNDARY";
    const role = character ? "LETTER" : otherRole;
    typing.keystrokes.push({
      code,
      character,
      role,
      press: Number(press),
      release: Number(release),
      stream: 0,
      follows: true,
    });
  }
  return [...sessions.values()];
}

function computeErrorPercents(corpus: LabeledTyping[], keystrokes: number) {
  const [, ...groups] = evaluateOtherDays(createStudy(corpus, { groups: KEYBOARDS }), method, [keystrokes]);
  return groups.map(({ wrong }) => 100 * wrong.value);
}

(dataDirectory ? describe : describe.skip)("the context tree on Buffalo's free text", () => {
  let unrepaired: LabeledTyping[];
  let repaired: LabeledTyping[];
  beforeAll(async () => {
    unrepaired = readUnrepaired();
    repaired = await readCorpus(buffalo);
  });

  test("agrees with the independent implementation to every printed digit", () => {
    const people = groupSessionsByUser(unrepaired);
    const models = people.map(({ sessions }) => method.fitModel(sessions.slice(0, 2)));
    const expected = parseCsv(readFileSync(join(dataDirectory, "context-tree-expected.csv")));
    expect(expected).toHaveLength(20);

    for (const { probe, rank, candidate, ...expectedValues } of expected) {
      const { sessions } = people[people.findIndex(({ user }) => user === probe)];
      const words = extractWords(sessions[2].keystrokes.slice(0, 500));
      const comparisons = compareWords(words, models, options);
      const index = rankByVotes(comparisons)[Number(rank) - 1];
      const { votes, wordsFound, gd } = comparisons[index];
      const features = computeFeatureDistances(words, models[index], options).map((feature) => feature.gd.mean);

      expect(people[index].user).toBe(candidate);
      expect([votes, wordsFound, gd?.mean, gd?.median, gd?.weightedMean, gd?.weightedMedian, ...features]).toEqual(
        Object.values(expectedValues).map((value) => expect.closeTo(Number(value), 3.9)),
      );
    }
  });

  test.each(REFERENCE_ERRORS)("other days at %d keystrokes reproduces its error rates", (keystrokes, ...expected) => {
    expect(computeErrorPercents(unrepaired, keystrokes)).toEqual(expected.map((percent) => expect.closeTo(percent, 1)));
  });

  test.each(REFERENCE_ERRORS)(
    "repair changes the error rates at %d keystrokes by less than half a point",
    (keystrokes, ...expected) => {
      expect(computeErrorPercents(repaired, keystrokes)).toEqual(expected.map((percent) => expect.closeTo(percent, 0)));
    },
  );
});
