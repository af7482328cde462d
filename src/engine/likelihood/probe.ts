import type { Keystroke } from "../keystrokes/types.js";
import { findKeyChoices, type KeyChoice } from "./habits.js";
import { buildObservations, computeSittingPaces, type Observations, type SittingPace } from "./observations.js";
import { POPULATION_MODELS } from "./population-models.js";
import { type Sequence, toSequence } from "./sequence.js";
import { findSittings } from "./sittings.js";
import { mapTimings, type PerTiming } from "./types.js";

/** Keystrokes of unverified authorship, preprocessed once for comparison with any number of profiles. */
export interface Probe {
  keystrokeCount: number;
  /** The number of usable holds and latencies: at most two per keystroke. */
  observationCount: number;
  sequence: Sequence;
  timings: PerTiming<Observations>;
  keyChoices: KeyChoice[];
  paces: PerTiming<SittingPace[]>;
}

export function createProbe(keystrokes: readonly Keystroke[]): Probe {
  const sequence = toSequence(keystrokes, findSittings(keystrokes));
  const timings = mapTimings((timing) => buildObservations(sequence, POPULATION_MODELS[timing]));
  return {
    keystrokeCount: keystrokes.length,
    observationCount: timings.hold.rowCount + timings.latency.rowCount,
    sequence,
    timings,
    keyChoices: findKeyChoices(keystrokes),
    paces: mapTimings((timing) => computeSittingPaces(timings[timing], sequence.sittings)),
  };
}
