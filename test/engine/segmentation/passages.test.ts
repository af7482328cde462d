import fc from "fast-check";
import { fitProfile } from "../../../src/engine/likelihood/index.js";
import { verify } from "../../../src/engine/verify-rhythm.js";
import {
  concatenateTypings,
  simulateProfile,
  IMPOSTOR,
  simulateTaps,
  simulateSession,
  mapHolds,
} from "../../support/simulated-profiles.js";

const [ada, ...classmates] = [1, 2, 3].map(simulateProfile);
const getPassageVerdicts = ({ passages }) => passages.map(({ verdict }) => verdict);
const simulateGenuine = (day, characters = 400) => simulateSession(1, day, characters);
const impostorTyping = simulateSession(IMPOSTOR, 3, 400);

test.each([
  ["start", [impostorTyping, simulateGenuine(3, 800)], ["MISMATCH", "MATCH"]],
  ["middle", [simulateGenuine(3), impostorTyping, simulateGenuine(4)], ["MATCH", "MISMATCH", "MATCH"]],
  ["end", [simulateGenuine(3, 800), impostorTyping], ["MATCH", "MISMATCH"]],
  ["start and the end", [impostorTyping, simulateGenuine(3, 1200), impostorTyping], ["MISMATCH", "MATCH", "MISMATCH"]],
])("an impostor's passage at the %s is found, to within a few words", (_, parts, verdicts) => {
  const result = verify(concatenateTypings(...parts), ada, classmates);
  expect(result).toMatchObject({ verdict: "INCONCLUSIVE", reasons: ["MIXED_PASSAGES"] });
  expect(getPassageVerdicts(result)).toEqual(verdicts);
  result.passages.forEach(({ from, to }, index) => {
    expect(Math.abs(to - from - parts[index].keystrokes.length)).toBeLessThan(40);
  });
});

test("work that is mostly an impostor's is a MISMATCH, though its own part is a MATCH", () => {
  const result = verify(concatenateTypings(simulateGenuine(3), simulateSession(IMPOSTOR, 3, 3000)), ada, classmates);
  expect(result).toMatchObject({ verdict: "MISMATCH", reasons: ["MIXED_PASSAGES"] });
  expect(getPassageVerdicts(result)).toEqual(["MATCH", "MISMATCH"]);
});

test("a passage that matches the profile, but that is unlike the rest of its sitting, withholds the MATCH", () => {
  // Some of the impostor's typing in the profile makes them a close impostor.
  const mixedProfile = fitProfile([
    simulateSession(IMPOSTOR, 1, 100).keystrokes,
    simulateSession(1, 1, 300).keystrokes,
  ]);
  const result = verify(concatenateTypings(simulateGenuine(3), impostorTyping, simulateGenuine(4)), mixedProfile, []);
  expect(result).toMatchObject({ verdict: "INCONCLUSIVE", reasons: expect.arrayContaining(["MIXED_PASSAGES"]) });
  expect(getPassageVerdicts(result)).toEqual(["MATCH", "INCONCLUSIVE", "MATCH"]);
  expect(result.passages[1].score).toBeGreaterThan(1);
  expect(verify(simulateGenuine(3, 1200), mixedProfile, []).verdict).toBe("MATCH");
});

test("a passage that scores only a little below 0 is a MISMATCH if it is unlike its sitting too", () => {
  const mixedProfile = fitProfile([simulateSession(5, 1, 100).keystrokes, simulateSession(1, 1, 300).keystrokes]);
  const { passages } = verify(
    concatenateTypings(simulateGenuine(3), simulateSession(5, 3, 400), simulateGenuine(4)),
    mixedProfile,
    [],
  );
  expect(passages[1]).toMatchObject({ verdict: "MISMATCH", score: expect.closeTo(-0.5, 0) });
});

test("a long essay, typed over days and on two keyboards, stays whole", () => {
  const onOtherKeyboard = mapHolds(simulateGenuine(5, 3000), (hold) => hold + 40);
  expect(
    getPassageVerdicts(
      verify(concatenateTypings(simulateGenuine(3, 3000), onOtherKeyboard, simulateGenuine(4, 3000)), ada, classmates),
    ),
  ).toEqual(["MATCH"]);
});

test("passage indices count every keystroke, though only prose is scored", () => {
  const before = concatenateTypings(simulateGenuine(3), simulateTaps(["ArrowLeft"], 300), simulateGenuine(4));
  const { passages } = verify(concatenateTypings(before, impostorTyping), ada, classmates);
  expect(Math.abs(passages[1].from - before.keystrokes.length)).toBeLessThan(30);
});

test("a part with a touch keyboard's holds is set aside, and is no MISMATCH", () => {
  const onPhone = mapHolds(simulateSession(IMPOSTOR, 3, 500), () => 2);
  const result = verify(concatenateTypings(simulateGenuine(3, 3000), onPhone), ada, classmates);
  expect(getPassageVerdicts(result)).toEqual(["MATCH"]);
});

test("passages cover the session in order, and a MATCH has only one", () => {
  const part = fc.tuple(fc.constantFrom(1, 1, 2, IMPOSTOR), fc.integer({ min: 20, max: 500 }));
  fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 5 }), (parts) => {
      const typing = concatenateTypings(
        ...parts.map(([typist, characters], day) => simulateSession(typist, 3 + day, characters)),
      );
      const { verdict, passages } = verify(typing, ada, classmates);
      const ends = passages.map(({ to }) => to);
      expect(passages.map(({ from }) => from)).toEqual([0, ...ends.slice(0, -1)]);
      expect(ends.at(-1)).toBe(typing.keystrokes.length);
      expect(passages.every(({ from, to }) => from < to)).toBe(true);
      expect(verdict === "MATCH" && passages.length > 1).toBe(false);
    }),
    { seed: 1, numRuns: 30 },
  );
});
