import fc from "fast-check";
import { computeTextChange } from "../../../src/engine/composition/text-diff.js";

test("a change rebuilds the text and splits no surrogate pair, for any caret", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "😀", "😁", "🈀"), maxLength: 6 });
  fc.assert(
    fc.property(text, text, fc.nat(14), (before, after, caret) => {
      const { position, removed, text: inserted } = computeTextChange(before, after, caret);
      const parts = [before.slice(0, position), inserted, before.slice(position + removed)];
      expect(parts.join("")).toBe(after);
      expect(parts.every((part) => part.isWellFormed())).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("among repeated words, a change is placed at the caret", () => {
  expect(computeTextChange("the dog", "the cat the dog", 8)).toEqual({ position: 0, removed: 0, text: "the cat " });
});
