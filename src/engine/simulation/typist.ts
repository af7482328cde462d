import { createHash } from "node:crypto";
import { createSeededRandom, type Random } from "../math/random.js";

/** A simulated person, for tests and the demo. Results on simulated typing are no evidence of accuracy. */
export interface Typist {
  seed: number;
  /** The median time in ms from one press to the next. */
  latency: number;
  /** The median time in ms that a key is held. If it exceeds `latency`, keystrokes overlap. */
  hold: number;
  /** The standard deviations of the log latency and the log hold time between keystrokes. */
  latencyNoise: number;
  holdNoise: number;
  /** The probability of a typo, per letter. */
  typoRate: number;
  /** The probability of a pause, per word. */
  pauseRate: number;
  shiftKey: "ShiftLeft" | "ShiftRight";
}

/**
 * The standard deviations of a random effect on a log timing: the part common to all typists, and the personal
 * part.
 */
interface EffectScale {
  shared: number;
  personal: number;
}

const KEY_HOLD_SCALE: EffectScale = { shared: 0.04, personal: 0.2 };
const KEY_LATENCY_SCALE: EffectScale = { shared: 0.05, personal: 0.2 };
const DIGRAPH_LATENCY_SCALE: EffectScale = { shared: 0.08, personal: 0.3 };

/** Generates the typist for `seed`. Speeds range from about 35 to 90 words a minute. */
export function simulatedTypist(seed: number): Typist {
  const random = deriveRandom(seed, "typist");
  const drawBetween = (min: number, max: number): number => min + (max - min) * random.drawUniform();
  return {
    seed,
    latency: drawBetween(115, 240),
    hold: drawBetween(70, 125),
    latencyNoise: drawBetween(0.2, 0.32),
    holdNoise: drawBetween(0.12, 0.2),
    typoRate: drawBetween(0.005, 0.03),
    pauseRate: drawBetween(0.03, 0.09),
    shiftKey: random.drawUniform() < 0.7 ? "ShiftLeft" : "ShiftRight",
  };
}

/** The typist's median hold time for the key `code`, in ms. */
export function computeMedianHold(typist: Typist, code: string): number {
  return typist.hold * drawEffect(typist, `hold ${code}`, KEY_HOLD_SCALE);
}

/** The typist's median time from pressing `fromCode` to pressing `toCode`, in ms. */
export function computeMedianLatency(typist: Typist, fromCode: string, toCode: string): number {
  const keyEffect = drawEffect(typist, `reach ${toCode}`, KEY_LATENCY_SCALE);
  return typist.latency * keyEffect * drawEffect(typist, `${fromCode} ${toCode}`, DIGRAPH_LATENCY_SCALE);
}

/** A log-normal factor seeded by `name`, so that it is the same in every text and is defined for every alphabet. */
function drawEffect(typist: Typist, name: string, scale: EffectScale): number {
  const shared = deriveRandom(0, `shared ${name}`).drawNormal();
  const personal = deriveRandom(typist.seed, name).drawNormal();
  return Math.exp(scale.shared * shared + scale.personal * personal);
}

/** An independent generator for each combination of `seed` and `purpose`. */
export function deriveRandom(seed: number, purpose: string): Random {
  return createSeededRandom(createHash("sha256").update(`${seed} ${purpose}`).digest().readInt32BE());
}
