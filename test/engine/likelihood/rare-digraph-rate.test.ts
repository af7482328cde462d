import { computeRareDigraphRate, createProbe } from "../../../src/engine/likelihood/index.js";
import { mapCodes, rotateLetter, simulateKeystrokes } from "../../support/engine/likelihood-fixtures.js";

test("the rare digraph rate is high when the letters are on other keys", () => {
  const english = simulateKeystrokes(1, 3);
  expect(computeRareDigraphRate(createProbe(english))).toBeLessThan(0.1);
  expect(computeRareDigraphRate(createProbe(mapCodes(english, rotateLetter)))).toBeGreaterThan(0.4);
  expect(computeRareDigraphRate(createProbe([]))).toBe(0);
});
