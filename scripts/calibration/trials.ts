import { fitProfile, type Profile } from "../../src/engine/likelihood/index.js";
import { type Random, createSeededRandom } from "../../src/engine/math/random.js";
import { ProseSample } from "../../src/engine/quality/prose-sample.js";
import { type CalibrationTerms, computeCalibrationTerms } from "../../src/engine/scoring/calibration-terms.js";
import { DAY_COUNT, simulateDays, type Sitting } from "./simulated-days.js";

/** One claim about one probe. */
export interface Trial {
  isGenuine: boolean;
  /** The probe's actual length in keystrokes, and its length in `PROBES`. */
  length: number;
  requestedLength: number;
  terms: CalibrationTerms;
}

/** Prose keystrokes per simulated day. Shorter essays are excluded, and longer ones truncated. */
const SITTING_KEYSTROKE_COUNT = { min: 1300, max: 1900 };
const CLASS_SIZE = 36;

/** The number of probes of each length per sitting. Short probes have higher variance and cost less to score. */
const PROBES = [
  { length: 20, count: 3 },
  { length: 60, count: 3 },
  { length: 200, count: 2 },
  { length: 500, count: 2 },
  { length: Infinity, count: 1 },
];
const COHORT_SIZES = [0, 4, CLASS_SIZE - 1];
export const IMPOSTOR_CLAIM_COUNT = 6;

/** Each variant selects an enrollment from the days other than the test day. */
const ENROLLMENT_VARIANTS: ((days: Sitting[]) => Sitting[])[] = [
  (days) => days,
  (days) => [days[0]],
  (days) => [days[1].slice(0, 500)],
  (days) => [days[0].slice(-200)],
];

/** Each essay must be by a different writer. The cohort of an impostor claim never contains the actual typist. */
export function generateTrials(essays: readonly Sitting[]): Trial[] {
  const random = createSeededRandom(1);
  const writers = essays
    .filter(({ length }) => length >= DAY_COUNT * SITTING_KEYSTROKE_COUNT.min)
    .map((essay, index) =>
      simulateDays(essay.slice(0, DAY_COUNT * SITTING_KEYSTROKE_COUNT.max), index % 2 === 1, random),
    );
  return Array.from({ length: Math.floor(writers.length / CLASS_SIZE) }, (_, index) =>
    generateClassTrials(writers.slice(index * CLASS_SIZE, (index + 1) * CLASS_SIZE), random),
  ).flat();
}

function generateClassTrials(writers: readonly Sitting[][], random: Random): Trial[] {
  const profileSets = ENROLLMENT_VARIANTS.map((selectEnrollment) =>
    writers.map((days) => fitProfile(selectEnrollment(days.slice(1)))),
  );
  return writers.flatMap(([testSitting], authorIndex) =>
    extractProbes(testSitting).flatMap(({ sample, requestedLength }) =>
      profileSets.flatMap((profiles) =>
        generateClaims(sample, profiles, authorIndex, random).map((trial) => ({ ...trial, requestedLength })),
      ),
    ),
  );
}

function extractProbes(sitting: Sitting): { sample: ProseSample; requestedLength: number }[] {
  return PROBES.flatMap(({ length, count }) =>
    Array.from({ length: count }, (_, index) => {
      const start = Math.floor((index * sitting.length) / count);
      return { sample: new ProseSample(sitting.slice(start, start + length)), requestedLength: length };
    }),
  );
}

function generateClaims(
  sample: ProseSample,
  profiles: readonly Profile[],
  authorIndex: number,
  random: Random,
): Omit<Trial, "requestedLength">[] {
  return COHORT_SIZES.flatMap((cohortSize) => {
    const otherProfiles = random.shuffle(profiles.toSpliced(authorIndex, 1));
    return [profiles[authorIndex], ...otherProfiles.slice(0, IMPOSTOR_CLAIM_COUNT)].map((claimed) => ({
      isGenuine: claimed === profiles[authorIndex],
      length: sample.length,
      terms: computeCalibrationTerms(
        sample,
        claimed,
        otherProfiles.filter((other) => other !== claimed).slice(0, cohortSize),
      ),
    }));
  });
}
