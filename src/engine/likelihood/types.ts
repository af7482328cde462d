/** The two timings of a keystroke. Every other interval can be derived from them. */
export const TIMINGS = ["hold", "latency"] as const;
export type Timing = (typeof TIMINGS)[number];
export type PerTiming<Value> = Record<Timing, Value>;

export function mapTimings<Value>(computeValue: (timing: Timing) => Value): PerTiming<Value> {
  return { hold: computeValue("hold"), latency: computeValue("latency") };
}

/** The keys of `CONTEXTS`. "In" is the transition from the previous key, and "out" is that to the next key. */
export type ContextName =
  | "global"
  | "key"
  | "previousKey"
  | "digraphIn"
  | "digraphOut"
  | "trigraphIn"
  | "trigraphAround"
  | "fingersIn"
  | "zonesIn"
  | "zonesOut"
  | "threeZonesIn"
  | "threeZonesAround"
  | "zonesAndRolloverIn"
  | "latencyIn"
  | "latencyOut"
  | "zoneAndLatencyOut"
  | "zonesAndLatencyOut";

/** The keys of `COVARIATES`. */
export type CovariateName = "nextLatency" | "previousResidual" | "populationMean" | "modifier" | "repeatedKey";

/** A random effect with one offset per cell of `context`: an intercept, or a slope if there is a `covariate`. */
export interface Term {
  context: ContextName;
  covariate?: CovariateName;
  /** The prior variance of each offset between typists, in squared units. */
  variance: number;
  /** Overrides `SITTING_VARIANCE_RATIO` for this term. */
  sittingVarianceRatio?: number;
}

/** The shape of a two-piece Student's t distribution. */
export interface NoiseShape {
  /** Below the mode. */
  lowerDegreesOfFreedom: number;
  /** Above the mode. */
  upperDegreesOfFreedom: number;
  /** The scale above the mode divided by the scale below it. */
  skew: number;
}

/** The structure and hyperparameters of the model of one timing. */
export interface Design {
  /** Added to the timing before the logarithm is taken. */
  paddingMs: number;
  /** The contexts of the population's additive effects on the log timing. The first must be "global". */
  populationMeanContexts: readonly ContextName[];
  /** The contexts of the population's multiplicative effects on the scale. */
  populationScaleContexts: readonly ContextName[];
  /** The terms whose offsets the principal components summarize. */
  componentTerms: readonly Term[];
  /** The prior variance of a typist's score on each principal component. */
  componentVariance: number;
  /** The random effects that a typist has in addition to the component scores. */
  terms: readonly Term[];
  /** The contexts in which a typist has a factor on the noise's variance and skew, from general to specific. */
  noiseContexts: readonly ContextName[];
  noise: NoiseShape;
  /** The variance of the level between typists. */
  levelVariance: number;
  /** The variance of the level between one typist's sittings. */
  sittingVariance: number;
  /** The variance of the level's random walk within a sitting, per keystroke. */
  driftVariance: number;
  /** The weight of this timing's log-likelihood in the score. */
  weight: number;
}

/** One timing's entry in population.json. The tables are integers: their values times `TABLE_SCALE`. */
export interface PopulationTiming {
  /** The robust scale of the log timing's residuals, after removing the effects of the typist and the context. */
  unit: number;
  /** For each of `populationMeanContexts`, each cell's effect on the log timing. */
  means: number[][];
  /** For each of `populationScaleContexts`, each cell's effect on the log scale. */
  spreads: number[][];
  /** For each of `componentTerms`, a row-major matrix with a row per cell and a column per principal component. */
  loadings: number[][];
}
