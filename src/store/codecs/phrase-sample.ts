import { z } from "zod";
import type { QualityReport } from "../../engine/keystrokes/types.js";
import type { PhraseSample } from "../../engine/phrase/sample.js";

const intervalsSchema = z.array(z.number().nullable());

/** The JSON in the column `PhraseSample.sample`. */
const storedSampleSchema = z.object({
  text: z.string(),
  holds: intervalsSchema,
  latencies: intervalsSchema,
  corrected: z.boolean(),
});

/** The JSON in the column `PhraseSample.quality`. */
const storedQualitySchema = z.object({
  repeats: z.int(),
  doubledDowns: z.int().default(0),
  shiftedReleases: z.int(),
  lostReleases: z.int(),
  strayReleases: z.int(),
  zeroHolds: z.int(),
  overlaps: z.int(),
  unidentifiedPresses: z.int(),
  keylessEvents: z.int(),
  deadKeys: z.int(),
  altGraphCharacters: z.int(),
  shortcuts: z.int(),
  clockStep: z.number().nullable(),
});

/** Throws if `json` is not a stored sample. */
export function parsePhraseSample(json: unknown): PhraseSample {
  return storedSampleSchema.parse(json);
}

/** Throws if `json` is not a stored quality report. */
export function parseQualityReport(json: unknown): QualityReport {
  return storedQualitySchema.parse(json);
}
