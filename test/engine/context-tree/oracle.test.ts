import fc from "fast-check";
import {
  buildWordTable,
  compareWords,
  computeComparisonScore,
  computeFeatureDistances,
  voteOnModels,
  type WordRow,
} from "../../../src/engine/context-tree/compare.js";
import { buildTreeModel, getModelVariant } from "../../../src/engine/context-tree/model.js";
import type { ContextTreeOptions } from "../../../src/engine/context-tree/parameters.js";
import { createOptions, createUniformWord } from "../../support/engine/context-tree-fixtures.js";
import {
  buildPlainModel,
  buildPlainWordTable,
  comparePlainModels,
  computePlainFeatureDistances,
} from "../../support/engine/plain-context-tree.js";

const optionsArbitrary: fc.Arbitrary<ContextTreeOptions> = fc.record({
  trees: fc.constantFrom("STRAIGHT", "INVERTED", "COMBINED"),
  recursion: fc.constantFrom("R0", "R1", "R2"),
  minWordLength: fc.constantFrom(2, 2, 3),
  maxWordLength: fc.constantFrom(null, null, 5),
  minWordsFound: fc.integer({ min: 0, max: 8 }),
  distance: fc.constantFrom("CHEBYSHEV", "MANHATTAN", "EUCLIDEAN"),
  cleaning: fc.boolean(),
  units: fc.constantFrom("WORDS", "WORDS", "TRIGRAPHS"),
});

/**
 * Small, so that words repeat and share prefixes. Some have letters whose slots collide, or use the first and
 * last slot.
 */
const ALPHABETS = ["ab", "abcz", "iéaç", "бёая", "σςοό", "a𞤢𞤣ÿ", "abcdefgh"].map((letters) => [...letters]);

/**
 * Mostly multiples of 50 ms, which fall on the weights' thresholds, with occasional outliers for cleaning to
 * remove.
 */
const timeArbitrary = fc.oneof(
  { weight: 20, arbitrary: fc.constantFrom(50, 100, 150) },
  { weight: 1, arbitrary: fc.integer({ min: -2000, max: 20_000 }).map((tenths) => tenths / 10) },
);

function createWordsArbitrary(alphabet: string[], maxLength: number) {
  const letter = fc.tuple(fc.constantFrom(...alphabet), timeArbitrary, timeArbitrary);
  const word = fc.oneof(
    fc.array(letter, { minLength: 2, maxLength: 2 }),
    fc.array(letter, { minLength: 2, maxLength: 9 }),
  );
  const instance = word.map((letters) => ({
    text: letters.map(([text]) => text).join(""),
    holds: letters.map(([, hold]) => Math.abs(hold)),
    flights: letters.slice(1).map(([, , flight]) => flight),
  }));
  return fc.array(instance, { maxLength, size: "max" });
}

const galleryArbitrary = fc.constantFrom(...ALPHABETS).chain((alphabet) =>
  fc.record({
    probe: createWordsArbitrary(alphabet, 15),
    gallery: fc.array(createWordsArbitrary(alphabet, 120), { minLength: 1, maxLength: 3 }),
  }),
);

/** Matches the same structure with every number equal up to rounding. */
function createApproximateMatcher(value: unknown): unknown {
  if (typeof value === "number") return expect.closeTo(value, 6);
  if (Array.isArray(value)) return value.map(createApproximateMatcher);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, createApproximateMatcher(field)]));
}

test("every result equals the plain implementation's, under any options", () => {
  const property = fc.property(galleryArbitrary, optionsArbitrary, ({ probe, gallery }, options) => {
    const models = gallery.map((words) => buildTreeModel(words, options));
    const plainModels = gallery.map((words) => buildPlainModel(words, options));
    expect(compareWords(probe, models, options)).toEqual(
      createApproximateMatcher(comparePlainModels(probe, plainModels, options)),
    );
    expect(computeFeatureDistances(probe, models[0], options)).toEqual(
      createApproximateMatcher(computePlainFeatureDistances(probe, plainModels[0], options)),
    );
    // The trigraphs of one word are in unspecified order.
    const sortTrigraphRows = (rows: WordRow[]) =>
      options.units === "WORDS" ? rows : rows.toSorted((first, second) => first.matched.localeCompare(second.matched));
    expect(sortTrigraphRows(buildWordTable(probe, models[0], options))).toEqual(
      createApproximateMatcher(sortTrigraphRows(buildPlainWordTable(probe, plainModels[0], options))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test.each([
  ["too many words for 16 bits", "abcdefghijklmnopqrstuvwxyz", 8_000],
  ["thousands of letters", String.fromCodePoint(...Array.from({ length: 3_000 }, (_, n) => 0x4e00 + 7 * n)), 3_000],
])("a tree with %s gives the plain implementation's results", (_, alphabet, count) => {
  const text = fc.string({ unit: fc.constantFrom(...alphabet), minLength: 2, maxLength: 7 });
  const words = fc
    .sample(text, { seed: 6, numRuns: count })
    .map((word, n) => createUniformWord(word, 50 + (n % 97), n % 61));
  const probe = words
    .slice(0, 300)
    .flatMap(({ text }) => [
      createUniformWord(text),
      createUniformWord(text + text[0]),
      createUniformWord(text[1] + text),
    ]);
  const options = createOptions({ recursion: "R0" });
  const expected = buildPlainWordTable(probe, buildPlainModel(words, options), options);
  expect(expected.length).toBeGreaterThan(probe.length);
  expect(buildWordTable(probe, buildTreeModel(words, options), options)).toEqual(createApproximateMatcher(expected));
});

test("skipping the medians that can't win changes no vote, even among ties", () => {
  const property = fc.property(galleryArbitrary, optionsArbitrary, ({ probe, gallery }, options) => {
    const candidates = gallery.flatMap((words) => [
      words,
      words.slice(1),
      words.slice(words.length / 2),
      words.toReversed(),
    ]);
    const models = candidates.map((words) => buildTreeModel(words, options));
    const comparisons = comparePlainModels(
      probe,
      candidates.map((words) => buildPlainModel(words, options)),
      options,
    );
    const expected = comparisons.map((comparison) => ({
      votes: comparison.votes,
      score: computeComparisonScore(comparison),
    }));
    expect(voteOnModels(probe, models, options)).toEqual(createApproximateMatcher(expected));
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test("the order of the enrolled instances doesn't matter", () => {
  const property = fc.property(galleryArbitrary, optionsArbitrary, ({ probe, gallery: [words] }, options) => {
    const models = [words, words.toReversed()].map((instances) => buildTreeModel(instances, options));
    const [forwards, backwards] = compareWords(probe, models, options);
    expect(backwards).toEqual(createApproximateMatcher(forwards));
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test("options of one variant build the same model", () => {
  const [words] = fc.sample(
    createWordsArbitrary(ALPHABETS[0], 400).filter(({ length }) => length > 300),
    { seed: 3, numRuns: 1 },
  );
  const models = new Map();
  for (const options of fc.sample(optionsArbitrary, { seed: 4, numRuns: 100 })) {
    const model = buildTreeModel(words, options);
    expect(model).toEqual(models.get(getModelVariant(options)) ?? model);
    models.set(getModelVariant(options), model);
  }
  // Only units, cleaning and the two lengths affect a model, each with two values here.
  expect(models.size).toBeLessThanOrEqual(2 ** 4);
});
