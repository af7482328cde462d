import { MODIFIER_CLASS, SHIFT_CLASS } from "../../src/engine/likelihood/key-classes.js";
import { TABLE_SCALE } from "../../src/engine/likelihood/model.js";
import { DESIGNS, MODIFIER_HOLD } from "../../src/engine/likelihood/parameters.js";
import type { Sequence } from "../../src/engine/likelihood/sequence.js";
import { mapTimings, type PerTiming, type PopulationTiming } from "../../src/engine/likelihood/types.js";
import { type ContextEffects, fitContextEffects } from "./context-effects.js";
import { fitLoadings } from "./principal-components.js";

/** Each of `essays` must be one sitting of a different typist. */
export function fitPopulation(essays: readonly Sequence[]): PerTiming<PopulationTiming> {
  return mapTimings((timing) => {
    const effects = fitContextEffects(essays, timing);
    if (timing === "hold") setModifierHolds(effects);
    const { unit, means, spreads } = effects;
    const withoutLoadings = {
      unit: Number(unit.toFixed(4)),
      means: encodeTables(means),
      spreads: encodeTables(spreads),
      loadings: [],
    };
    return { ...withoutLoadings, loadings: encodeTables(fitLoadings(essays, timing, withoutLoadings)) };
  });
}

function setModifierHolds({ means, spreads }: ContextEffects): void {
  const { populationMeanContexts, populationScaleContexts } = DESIGNS.hold;
  for (const keyClass of [SHIFT_CLASS, MODIFIER_CLASS]) {
    means[populationMeanContexts.indexOf("key")][keyClass] = Math.log(MODIFIER_HOLD.durationFactor);
    spreads[populationScaleContexts.indexOf("key")][keyClass] = Math.log(MODIFIER_HOLD.scaleFactor);
  }
}

function encodeTables(tables: number[][]): number[][] {
  return tables.map((table) => table.map((value) => Math.round(value * TABLE_SCALE)));
}
