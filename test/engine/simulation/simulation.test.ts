import { computeMean } from "../../../src/engine/math/statistics.js";
import { simulatedProse, simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { getNonzeroCounts, repairKeyEvents } from "../../support/engine/key-events.js";

test("prose has the requested length, and depends on the seed alone", () => {
  expect(simulatedProse(1, 3000)).toHaveLength(3000);
  expect(simulatedProse(1, 300)).toBe(simulatedProse(1, 300));
  expect(simulatedProse(1, 300)).not.toBe(simulatedProse(2, 300));
});

test.each([simulatedProse(3, 2000), "Привет, мир! Καλημέρα. L'àvia és aquí?\nOK 😀 ".repeat(20)])(
  "both the edits and the repaired keystrokes spell the text (%#)",
  (text) => {
    const { events, edits } = simulateTyping(simulatedTypist(1), text, { seed: 1, start: 5000 });
    let edited = "";
    for (const edit of edits)
      edited = edited.slice(0, edit.position) + edit.text + edited.slice(edit.position + edit.removed);
    expect(edited).toBe(text);

    const typing = repairKeyEvents(events);
    const typed: string[] = [];
    for (const { code, character } of typing.keystrokes) {
      if (code === "Backspace") typed.pop();
      else if (character) typed.push(character);
    }
    expect(typed.join("")).toBe(text);
    expect(typing.keystrokes.some(({ code }) => code === "Backspace")).toBe(true);
    expect(Object.keys(getNonzeroCounts(typing))).toEqual(["shiftedReleases", "overlaps"]);
    expect(events[0].time).toBeGreaterThan(5000);
  },
);

test("a typist's holds on another day are closer to their own than to any other typist's", () => {
  const computeMeanLogHolds = (typist: number, seed: number) => {
    const { keystrokes } = repairKeyEvents(
      simulateTyping(simulatedTypist(typist), simulatedProse(seed, 800), { seed }).events,
    );
    return [..."ETAOINSRHL"].map((letter) =>
      computeMean(
        keystrokes.filter(({ code }) => code === `Key${letter}`).map((key) => Math.log(key.release - key.press)),
      ),
    );
  };
  const typists = [0, 1, 2, 3, 4, 5, 6, 7];
  const enrolled = typists.map((typist) => computeMeanLogHolds(typist, 1));
  const nearest = typists.map((typist) => {
    const probe = computeMeanLogHolds(typist, 2);
    const distances = enrolled.map((profile) =>
      computeMean(profile.map((hold, index) => Math.abs(hold - probe[index]))),
    );
    return distances.indexOf(Math.min(...distances));
  });
  expect(nearest).toEqual(typists);
});
