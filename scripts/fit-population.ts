/**
 * Fits the likelihood method's population and writes src/engine/likelihood/population.json.
 *
 *     npx tsx scripts/fit-population.ts klicke.csv.gz
 *
 * The shipped file comes from 1,000 essays of the KLiCKe corpus (Tian, Crossley and Van Waes, 2025; MIT license).
 * It contains averages and principal components over all typists, and no individual's timings.
 * After a new fit, change MODEL_VERSION and calibrate again.
 */
import { writeFile } from "node:fs/promises";
import { toSequence } from "../src/engine/likelihood/sequence.js";
import { readCorpus } from "../src/formats/corpus.js";
import { findCommonDigraphs } from "./population/common-digraphs.js";
import { fitPopulation } from "./population/population.js";

const OUTPUT_URL = new URL("../src/engine/likelihood/population.json", import.meta.url);
const CREDIT = "Aggregates of the KLiCKe corpus: Tian, Crossley and Van Waes, 2025. MIT licence.";

const [corpusPath] = process.argv.slice(2);
if (corpusPath === undefined) {
  throw new Error("Missing argument: the path of a keystroke table with one session per typist.");
}

const essays = (await readCorpus(corpusPath)).map(({ keystrokes }) =>
  toSequence(keystrokes, [{ start: 0, end: keystrokes.length }]),
);
const population = { credit: CREDIT, commonLetterPairs: findCommonDigraphs(essays), ...fitPopulation(essays) };
await writeFile(OUTPUT_URL, JSON.stringify(population) + "\n");
