import { fitPopulation } from "../../../scripts/population/population.js";
import { CONTEXTS } from "../../../src/engine/likelihood/contexts.js";
import { getKeyClass } from "../../../src/engine/likelihood/key-classes.js";
import { buildTimingModel } from "../../../src/engine/likelihood/model.js";
import { buildObservations } from "../../../src/engine/likelihood/observations.js";
import { COMPONENT_COUNT, DESIGNS } from "../../../src/engine/likelihood/parameters.js";
import { POPULATION_MODELS } from "../../../src/engine/likelihood/population-models.js";
import { toSequence } from "../../../src/engine/likelihood/sequence.js";
import { createSeededRandom } from "../../../src/engine/math/random.js";
import { computeMean } from "../../../src/engine/math/statistics.js";

test("the tables in population.json have the dimensions that the designs require", () => {
  for (const { design, meanEffects, scaleFactors, loadings, priorVariances } of Object.values(POPULATION_MODELS)) {
    const listLengths = (tables) => tables.map((table) => table.length);
    const listCellCounts = (contexts) => contexts.map((context) => CONTEXTS[context].cellCount);
    expect(listLengths(meanEffects)).toEqual(listCellCounts(design.populationMeanContexts));
    expect(listLengths(scaleFactors)).toEqual(listCellCounts(design.populationScaleContexts));
    expect(listLengths(loadings)).toEqual(
      design.componentTerms.map((term) => CONTEXTS[term.context].cellCount * COMPONENT_COUNT),
    );
    // `Observations.cells` stores offset indices in 16 bits.
    expect(priorVariances.length).toBeLessThanOrEqual(2 ** 16);
  }
});

test("fitting recovers the mean effects and the first principal component of simulated typists", () => {
  const random = createSeededRandom(1);
  const codes = ["KeyA", "KeyS", "KeyK", "KeyL", "Space"];
  // Every typist holds Space 40 ms longer. Half of them hold the left hand's keys longer, and half the right's.
  function simulateEssay(typistIndex) {
    const handBiasMs = typistIndex % 2 === 0 ? 15 : -15;
    const extraHoldMs = { KeyA: handBiasMs, KeyS: handBiasMs, KeyK: -handBiasMs, KeyL: -handBiasMs, Space: 40 };
    const keystrokes = Array.from({ length: 500 }, (_, index) => {
      const code = codes[random.drawInteger(codes.length)];
      const press = 200 * index + random.drawInteger(80);
      return {
        code,
        press,
        release: press + 90 + extraHoldMs[code] + 8 * random.drawNormal(),
        stream: 0,
        follows: true,
      };
    });
    return toSequence(keystrokes, [{ start: 0, end: keystrokes.length }]);
  }
  const essays = Array.from({ length: 24 }, (_, typistIndex) => simulateEssay(typistIndex));

  const model = buildTimingModel("hold", DESIGNS.hold, fitPopulation(essays).hold);
  const { keystrokeIndices, values, loadings } = buildObservations(essays[0], model);
  const findRows = (code) =>
    [...keystrokeIndices.keys()].filter((row) => essays[0].key[keystrokeIndices[row]] === getKeyClass(code));
  const computeFirstLoading = (code) => computeMean(findRows(code).map((row) => loadings[row * COMPONENT_COUNT]));

  expect(Math.abs(computeMean(findRows("Space").map((row) => values[row])))).toBeLessThan(0.3);
  expect(computeFirstLoading("KeyA") * computeFirstLoading("KeyS")).toBeGreaterThan(0.3);
  expect(computeFirstLoading("KeyA") * computeFirstLoading("KeyL")).toBeLessThan(-0.3);
  expect(Math.abs(computeFirstLoading("Space"))).toBeLessThan(0.2);
});
