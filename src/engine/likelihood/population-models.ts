import { buildTimingModel, type TimingModel } from "./model.js";
import { DESIGNS } from "./parameters.js";
import population from "./population.json" with { type: "json" };
import { mapTimings, type PerTiming } from "./types.js";

/** scripts/fit-population.ts generates population.json. Enrollment never changes it. */
export const POPULATION_MODELS: PerTiming<TimingModel> = mapTimings((timing) =>
  buildTimingModel(timing, DESIGNS[timing], population[timing]),
);

export const COMMON_LETTER_DIGRAPHS: ReadonlySet<number> = new Set(population.commonLetterPairs);
