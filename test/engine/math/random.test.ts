import { createSeededRandom } from "../../../src/engine/math/random.js";
import { computeMean } from "../../../src/engine/math/statistics.js";

test("draws are deterministic, and the first draws of adjacent seeds follow their distributions", () => {
  const generators = Array.from({ length: 4000 }, (_, seed) => createSeededRandom(seed));
  expect(computeMean(generators.map((random) => random.drawUniform()))).toBeCloseTo(0.5, 1);
  const normals = generators.map((random) => random.drawNormal());
  expect(computeMean(normals)).toBeCloseTo(0, 1);
  expect(computeMean(normals.map((value) => value ** 2))).toBeCloseTo(1, 1);
  expect(new Set(generators.map((random) => random.drawInteger(3)))).toEqual(new Set([0, 1, 2]));
  expect(new Set(generators.map((random) => random.shuffle(["a", "b", "c"]).join(""))).size).toBe(6);
  expect(createSeededRandom(7).drawUniform()).toBe(createSeededRandom(7).drawUniform());
});
