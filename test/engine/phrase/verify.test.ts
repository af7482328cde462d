import fc from "fast-check";
import { createEmptyQualityReport } from "../../../src/engine/keystrokes/quality-report.js";
import { MAX_SAMPLE_COUNT } from "../../../src/engine/phrase/parameters.js";
import type { PhraseSample } from "../../../src/engine/phrase/sample.js";
import { identifyPhrase, verifyPhrase } from "../../../src/engine/phrase/verify.js";
import { PHRASE, simulatePhraseSample, simulatePhraseSamples } from "../../support/phrase-samples.js";

const samplesByUser = [1, 2, 3, 4, 5, 6].map((typistSeed) => simulatePhraseSamples(typistSeed, 15));
const [enrolledSamples, ...cohortSamples] = samplesByUser;
const genuineSamples = simulatePhraseSamples(1, 20, 100);
const impostorSamples = Array.from({ length: 40 }, (_, index) => simulatePhraseSample(20 + index, 0));
const [probe] = genuineSamples;

const verifySample = (sample, enrolled = enrolledSamples, cohort = [], quality = null) =>
  verifyPhrase(sample, enrolled, cohort, quality);
const computeVerdictRate = (results, expectedVerdict) =>
  results.filter(({ verdict }) => verdict === expectedVerdict).length / results.length;
const createInsufficientResult = (reason) => ({
  verdict: "INSUFFICIENT_DATA",
  score: null,
  errorRates: null,
  reasons: [reason],
});
const mapTimings = (sample: PhraseSample, mapHold, mapLatency = mapHold): PhraseSample => ({
  ...sample,
  holds: sample.holds.map((value, index) => value && mapHold(value, index)),
  latencies: sample.latencies.map((value, index) => value && mapLatency(value, index)),
});

describe.each([
  ["one-class", []],
  ["two-class", cohortSamples],
])("%s", (_name, cohort) => {
  test.each([5, 10, 15])("separates a simulated typist from unenrolled impostors, with %d samples", (count) => {
    const verifyAgainstEnrollment = (sample) => verifySample(sample, enrolledSamples.slice(0, count), cohort);
    expect(computeVerdictRate(genuineSamples.map(verifyAgainstEnrollment), "MATCH")).toBeGreaterThanOrEqual(0.5);
    expect(computeVerdictRate(genuineSamples.map(verifyAgainstEnrollment), "MISMATCH")).toBe(0);
    expect(computeVerdictRate(impostorSamples.map(verifyAgainstEnrollment), "MATCH")).toBe(0);
    expect(verifyAgainstEnrollment(probe).reasons.includes("TOO_LITTLE_ENROLLMENT")).toBe(count < 10);
  });

  test("much longer holds, as on another keyboard, are not a MISMATCH", () => {
    const longHoldSamples = genuineSamples.map((sample) => mapTimings(sample, (hold) => hold * 1.8, Number));
    const results = longHoldSamples.map((sample) => verifySample(sample, enrolledSamples, cohort));
    expect(computeVerdictRate(results, "MISMATCH")).toBe(0);
    expect(results.flatMap(({ reasons }) => reasons)).toContain("PACE_CHANGED");
  });

  test("a probe far from every profile scores low, even against a high-variance profile", () => {
    const highVarianceSamples = enrolledSamples.map((sample, age) =>
      mapTimings(sample, (value, index) => value * 1.5 ** (((age + index) % 3) - 1)),
    );
    const outlierSample = mapTimings(probe, (value, index) => value * (index % 2 ? 30 : 0.25));
    expect(verifySample(outlierSample, highVarianceSamples, cohort).score).toBeLessThan(-1);
  });

  test("replacing the text with a hash does not change the result", () => {
    const hashText = (sample) => ({ ...sample, text: "#" });
    const hashedCohort = cohort.map((samples) => samples.map(hashText));
    expect(verifySample(hashText(probe), enrolledSamples.map(hashText), hashedCohort)).toEqual(
      verifySample(probe, enrolledSamples, cohort),
    );
  });
});

test("an impostor scores lower when their samples are in the cohort", () => {
  const sample = simulatePhraseSample(2, 100);
  expect(verifySample(sample, enrolledSamples, cohortSamples).score).toBeLessThan(verifySample(sample).score);
  expect(verifySample(sample, enrolledSamples, cohortSamples).verdict).toBe("MISMATCH");
});

test("cohort members with another text or too few samples are ignored", () => {
  expect(
    verifySample(probe, enrolledSamples, [
      simulatePhraseSamples(2, 10, 0, "something else"),
      simulatePhraseSamples(3, 4),
      [],
    ]),
  ).toEqual(verifySample(probe));
});

test("newer samples have more weight, and those beyond MAX_SAMPLE_COUNT have none", () => {
  const [before, after] = [
    simulatePhraseSamples(2, MAX_SAMPLE_COUNT / 2),
    simulatePhraseSamples(1, MAX_SAMPLE_COUNT / 2),
  ];
  const drifted = verifySample(probe, [...after, ...before]);
  expect(drifted.score).toBeGreaterThan(verifySample(probe, [...before, ...after]).score + 0.5);
  expect(verifySample(probe, [...after, ...before, ...before])).toEqual(drifted);
});

test("another text is MISTYPED_PHRASE for any typist, and an enrolled typo is ignored", () => {
  const typo = simulatePhraseSample(1, 0, "My enrolledSamples Wrok 42");
  expect(verifySample(typo)).toEqual(createInsufficientResult("MISTYPED_PHRASE"));
  expect(verifySample({ ...impostorSamples[0], text: "" })).toEqual(createInsufficientResult("MISTYPED_PHRASE"));
  expect(verifySample(typo, [typo, ...enrolledSamples])).toEqual(createInsufficientResult("MISTYPED_PHRASE"));
  expect(verifySample(probe, [typo, ...enrolledSamples])).toEqual(verifySample(probe));
});

test("a corrected sample may be a MATCH, but never a MISMATCH", () => {
  const impostorSample = impostorSamples.find((sample) => verifySample(sample).verdict === "MISMATCH");
  expect(verifySample({ ...impostorSample, corrected: true })).toMatchObject({
    verdict: "INCONCLUSIVE",
    reasons: ["CORRECTED_PHRASE"],
  });
  expect(verifySample({ ...probe, corrected: true }).verdict).toBe("MATCH");
});

test("samples with and without a trailing Enter are comparable", () => {
  const samplesWithEnter = simulatePhraseSamples(1, 15, 0, `${PHRASE}\n`);
  expect(verifySample(simulatePhraseSample(1, 100, `${PHRASE}\n`), enrolledSamples, cohortSamples)).toEqual(
    verifySample(probe, enrolledSamples, cohortSamples),
  );
  expect(verifySample(probe, samplesWithEnter)).toEqual(verifySample(probe));
  expect(verifySample(simulatePhraseSample(1, 100, `${PHRASE}\n`), samplesWithEnter, cohortSamples).verdict).toBe(
    "MATCH",
  );
});

test("INSUFFICIENT_DATA has a reason that names the missing data", () => {
  expect(verifySample(probe, [])).toEqual(createInsufficientResult("NOT_ENROLLED"));
  expect(verifySample(probe, enrolledSamples.slice(0, 4))).toEqual(createInsufficientResult("TOO_LITTLE_ENROLLMENT"));
  expect(verifySample(simulatePhraseSample(1, 100, "short"), simulatePhraseSamples(1, 10, 0, "short"))).toEqual(
    createInsufficientResult("TOO_LITTLE_TYPING"),
  );
});

test("samples from coarse clocks and touch keyboards are neither scored nor enrolled", () => {
  const quantize = (sample) => mapTimings(sample, (value) => 100 * Math.round(value / 100));
  const createQuality = (overrides) => ({ ...createEmptyQualityReport(), ...overrides });
  const sampleWithoutHolds = { ...probe, holds: probe.holds.map(() => null) };
  expect(verifySample(quantize(probe))).toEqual(createInsufficientResult("COARSE_CLOCK"));
  expect(verifySample(probe, enrolledSamples, [], createQuality({ clockStep: 33 }))).toEqual(
    createInsufficientResult("COARSE_CLOCK"),
  );
  expect(verifySample(mapTimings(probe, () => 3, Number))).toEqual(createInsufficientResult("TOUCH_KEYBOARD"));
  expect(verifySample(sampleWithoutHolds, enrolledSamples, [], createQuality({ zeroHolds: 14 }))).toEqual(
    createInsufficientResult("TOUCH_KEYBOARD"),
  );
  expect(verifySample(probe, enrolledSamples, [], createQuality({ zeroHolds: 3, clockStep: 16 }))).toEqual(
    verifySample(probe),
  );
  expect(verifySample(probe, [...enrolledSamples.map(quantize), ...enrolledSamples])).toEqual(verifySample(probe));
});

test("a higher score has a lower false match rate and a higher false mismatch rate", () => {
  const [low, high] = [verifySample(impostorSamples[0]), verifySample(probe)];
  expect(high.errorRates.falseMatch).toBeLessThan(low.errorRates.falseMatch);
  expect(high.errorRates.falseMismatch).toBeGreaterThan(low.errorRates.falseMismatch);
});

test("any timings give a score within the cap, or none", () => {
  const timing = fc.option(fc.double({ min: 0, max: 1e7, noNaN: true }));
  const timings = fc.array(timing, { minLength: 8, maxLength: 9 });
  const sample = fc.record({ text: fc.constant("#"), holds: timings, latencies: timings, corrected: fc.boolean() });
  const samples = fc.array(sample, { minLength: 8, maxLength: 12 });
  fc.assert(
    fc.property(sample, samples, fc.array(samples, { maxLength: 2 }), (testSample, enrolled, cohort) => {
      const { verdict, score } = verifySample(testSample, enrolled, cohort);
      expect(score === null).toBe(verdict === "INSUFFICIENT_DATA");
      expect(Math.abs(score)).toBeLessThanOrEqual(4);
    }),
    { seed: 1, numRuns: 200 },
  );
});

describe("identification", () => {
  test("ranks the typist first", () => {
    const results = samplesByUser.map((_, index) =>
      identifyPhrase(simulatePhraseSample(index + 1, 100), samplesByUser, 2),
    );
    expect(results.map(({ ranking }) => ranking[0].index)).toEqual([0, 1, 2, 3, 4, 5]);
    expect(results[0]).toEqual({ ranking: [expect.anything(), expect.anything()], best: "PROBABLY_AUTHOR" });
  });

  test("never returns PROBABLY_AUTHOR for an impostor, and PROBABLY_NOT_AUTHOR only if every user was scored", () => {
    const listAssessments = (candidates) => impostorSamples.map((sample) => identifyPhrase(sample, candidates, 1).best);
    expect(new Set(listAssessments(samplesByUser.slice(0, 2)))).toEqual(new Set(["UNSURE", "PROBABLY_NOT_AUTHOR"]));
    expect(new Set(listAssessments([...samplesByUser.slice(0, 2), simulatePhraseSamples(7, 2)]))).toEqual(
      new Set(["UNSURE"]),
    );
  });

  test("returns an empty ranking for a typo", () => {
    expect(identifyPhrase({ ...probe, text: "typo" }, samplesByUser, 3)).toEqual({ ranking: [], best: "UNSURE" });
  });
});
