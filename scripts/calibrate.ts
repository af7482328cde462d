/**
 * Fits the weights in src/engine/scoring/calibration.json.
 *
 *     npx tsx scripts/calibrate.ts klicke.csv.gz
 *
 * The shipped file comes from the longest essays of the KLiCKe corpus (Tian, Crossley and Van Waes, 2025; MIT license).
 * Run it after any change to the likelihood method, and change ENGINE_VERSION.
 */
import { writeFile } from "node:fs/promises";
import { computeMean } from "../src/engine/math/statistics.js";
import { type ErrorRateTerms, computeErrorRateTerms } from "../src/engine/scoring/error-rates.js";
import { capScore } from "../src/engine/scoring/score-cap.js";
import { extractProse } from "../src/engine/quality/prose.js";
import { computeDotProduct, type CalibrationTerms } from "../src/engine/scoring/calibration-terms.js";
import { isFitToEnroll } from "../src/engine/quality/enrollment-fitness.js";
import { readCorpus } from "../src/formats/corpus.js";
import { fitLogOdds } from "./calibration/logistic-regression.js";
import { IMPOSTOR_CLAIM_COUNT, generateTrials, type Trial } from "./calibration/trials.js";

const OUTPUT_URL = new URL("../src/engine/scoring/calibration.json", import.meta.url);

/** The thresholds at which error rates are measured. */
const THRESHOLDS = Array.from({ length: 13 }, (_, step) => step / 2 - 3);

/** Genuine and impostor trials have equal total weight, so the fitted odds are a likelihood ratio. */
function fitScoreWeights(trials: readonly Trial[]): CalibrationTerms {
  return fitLogOdds(
    trials.map(({ isGenuine, terms }) => ({
      terms,
      positiveWeight: isGenuine ? IMPOSTOR_CLAIM_COUNT : 0,
      negativeWeight: +!isGenuine,
    })),
  );
}

function fitErrorRateWeights(
  trials: readonly Trial[],
  weights: CalibrationTerms,
  isError: (score: number, threshold: number) => boolean,
): ErrorRateTerms {
  const requestedLengths = new Set(trials.map(({ requestedLength }) => requestedLength));
  const observations = [...requestedLengths].flatMap((requestedLength) => {
    const lengthTrials = trials.filter((trial) => trial.requestedLength === requestedLength);
    const length = computeMean(lengthTrials.map((trial) => trial.length));
    const scores = lengthTrials.map(({ terms }) => capScore(computeDotProduct(terms, weights)));
    return THRESHOLDS.map((threshold) => {
      const rate = scores.filter((score) => isError(score, threshold)).length / scores.length;
      return { terms: computeErrorRateTerms(threshold, length), positiveWeight: rate, negativeWeight: 1 - rate };
    });
  });
  return fitLogOdds(observations);
}

function roundNumbers(_: string, value: unknown): unknown {
  return typeof value === "number" ? Number(value.toPrecision(3)) : value;
}

const [path] = process.argv.slice(2);
if (path === undefined) throw new Error("Missing argument: the path of a keystroke table with one session per writer.");

const essays = (await readCorpus(path)).filter((essay) => isFitToEnroll(essay));
const trials = generateTrials(essays.map(({ keystrokes }) => extractProse(keystrokes).keystrokes));
const genuineTrials = trials.filter(({ isGenuine }) => isGenuine);
const impostorTrials = trials.filter(({ isGenuine }) => !isGenuine);
const weights = fitScoreWeights(trials);
const calibration = {
  weights,
  falseMatch: fitErrorRateWeights(impostorTrials, weights, (score, threshold) => score >= threshold),
  falseMismatch: fitErrorRateWeights(genuineTrials, weights, (score, threshold) => score <= threshold),
};
await writeFile(OUTPUT_URL, JSON.stringify(calibration, roundNumbers, 2) + "\n");
console.log(`Calibrated on ${genuineTrials.length} genuine trials and ${impostorTrials.length} impostor trials.`);
