import fc from "fast-check";
import { fitProfile, MODEL_VERSION } from "../../src/engine/likelihood/index.js";
import { estimateErrorRates } from "../../src/engine/scoring/error-rates.js";
import { COHORT_SIZE, ENGINE_VERSION, SCORE_CAP, STRONG_MATCH_SCORE } from "../../src/engine/scoring/parameters.js";
import { REASONS } from "../../src/engine/reasons.js";
import { verify } from "../../src/engine/verify-rhythm.js";
import { isFitToEnroll } from "../../src/engine/quality/enrollment-fitness.js";
import {
  simulateEvents,
  concatenateTypings,
  quantizeEvents,
  simulateProfile,
  repairEvents,
  IMPOSTOR,
  simulateTaps,
  simulateSession,
  hideKeys,
  mapHolds,
} from "../support/simulated-profiles.js";

const [ada, ...classmates] = [1, 2, 3, 4, 5].map(simulateProfile);
const genuine = simulateSession(1, 3);
const impostor = simulateSession(IMPOSTOR, 3);
const LOW_ENTROPY_KEYS = ["KeyJ", "KeyK", "KeyH", "KeyD"];

const buildUnscoredResult = (typing, reasons) => ({
  verdict: "INSUFFICIENT_DATA",
  score: null,
  errorRates: null,
  reasons,
  passages: [{ from: 0, to: typing.keystrokes.length, verdict: "INSUFFICIENT_DATA", score: null, errorRates: null }],
});

describe.each([
  ["in a class", classmates],
  ["with nobody else enrolled", []],
])("%s", (_, cohort) => {
  test("a student's own work is a strong MATCH, in one passage", () => {
    const { verdict, score, errorRates, reasons, passages } = verify(genuine, ada, cohort);
    expect({ verdict, reasons }).toEqual({ verdict: "MATCH", reasons: [] });
    expect(score).toBeGreaterThan(STRONG_MATCH_SCORE);
    expect(errorRates.falseMatch).toBeLessThan(0.01);
    expect(passages).toEqual([{ from: 0, to: genuine.keystrokes.length, verdict, score, errorRates }]);
  });

  test("an impostor's work is a MISMATCH, in one passage", () => {
    const { verdict, score, errorRates, reasons, passages } = verify(impostor, ada, cohort);
    expect({ verdict, reasons }).toEqual({ verdict: "MISMATCH", reasons: [] });
    expect(errorRates.falseMismatch).toBeLessThan(0.005);
    expect(passages).toEqual([{ from: 0, to: impostor.keystrokes.length, verdict, score, errorRates }]);
  });
});

test("a classmate's work is a MISMATCH", () => {
  expect(verify(simulateSession(2, 3), ada, classmates).verdict).toBe("MISMATCH");
});

test("a new keyboard is reported, and the verdict is still MATCH", () => {
  const result = verify(
    mapHolds(genuine, (hold) => hold + 40),
    ada,
    classmates,
  );
  expect(result).toMatchObject({ verdict: "MATCH", reasons: ["KEYBOARD_CHANGED"] });
});

test("the same person under a second name withholds a MATCH, but gives no MISMATCH", () => {
  const largerProfile = fitProfile([1, 2, 4, 5, 6, 7].map((day) => simulateSession(1, day).keystrokes));
  expect(verify(genuine, ada, [...classmates, largerProfile]).verdict).toBe("INCONCLUSIVE");
});

test("a classmate who fits better withholds a MATCH, at any index of a large gallery", () => {
  const largerProfile = fitProfile([1, 2, 4, 5, 6, 7].map((day) => simulateSession(1, day).keystrokes));
  const gallery = Array.from({ length: COHORT_SIZE + 20 }, (_, index) =>
    fitProfile([simulateSession(100 + index, 1).keystrokes]),
  );
  expect(verify(genuine, ada, gallery).verdict).toBe("MATCH");
  expect(verify(genuine, ada, [...gallery, largerProfile]).verdict).toBe("INCONCLUSIVE");
});

test("the claimed profile is excluded from its own cohort", () => {
  expect(verify(genuine, ada, [ada, ...classmates])).toEqual(verify(genuine, ada, classmates));
});

describe("insufficient data", () => {
  test("no typing has no score", () => {
    const typing = repairEvents([]);
    expect(verify(typing, ada, classmates)).toEqual(buildUnscoredResult(typing, ["TOO_LITTLE_TYPING"]));
  });

  test("a few words get a score but no verdict", () => {
    const { verdict, score, reasons } = verify(simulateSession(1, 3, 25), ada, classmates);
    expect({ verdict, reasons }).toEqual({ verdict: "INSUFFICIENT_DATA", reasons: ["TOO_LITTLE_TYPING"] });
    expect(score).toBeGreaterThan(0);
  });

  test("a short sentence is too little for a MISMATCH", () => {
    expect(verify(simulateSession(IMPOSTOR, 3, 42), ada, classmates)).toMatchObject({
      verdict: "INCONCLUSIVE",
      reasons: ["WEAK_EVIDENCE", "TOO_LITTLE_TYPING"],
    });
  });

  test("without a profile nothing is scored", () => {
    expect(verify(genuine, null, classmates)).toEqual(buildUnscoredResult(genuine, ["NOT_ENROLLED"]));
  });

  test("a sentence is too little enrollment for a score, and a paragraph gets a reason", () => {
    const fitShortProfile = (characters) => fitProfile([simulateSession(1, 1, characters).keystrokes]);
    expect(verify(genuine, fitShortProfile(60), [])).toEqual(buildUnscoredResult(genuine, ["TOO_LITTLE_ENROLLMENT"]));
    expect(verify(genuine, fitShortProfile(500), [])).toMatchObject({
      verdict: "MATCH",
      reasons: ["TOO_LITTLE_ENROLLMENT"],
    });
  });
});

describe("low-quality typing", () => {
  test.each([
    ["a clock of 100 ms", quantizeEvents(simulateEvents(IMPOSTOR, 3), 100), "COARSE_CLOCK"],
    ["unidentified keys", hideKeys(simulateEvents(IMPOSTOR, 3)), "TOUCH_KEYBOARD"],
    ["holds of 2 ms", mapHolds(impostor, () => 2), "TOUCH_KEYBOARD"],
  ])("with %s is neither scored nor enrolled", (_, typing, reason) => {
    expect(verify(typing, ada, classmates)).toEqual(buildUnscoredResult(typing, [reason]));
    expect(isFitToEnroll(typing)).toBe(false);
  });

  test("holds of zero show a touch keyboard", () => {
    const downs = simulateEvents(IMPOSTOR, 3).filter(({ type }) => type === "DOWN");
    const typing = repairEvents(downs.flatMap((down) => [down, { ...down, type: "UP" }]));
    expect(verify(typing, ada, [])).toEqual(buildUnscoredResult(typing, ["TOUCH_KEYBOARD"]));
  });

  test("a clock of 16 ms is fine enough", () => {
    const typing = quantizeEvents(simulateEvents(1, 3), 16);
    expect(verify(typing, ada, classmates).verdict).toBe("MATCH");
    expect(isFitToEnroll(typing)).toBe(true);
  });

  describe.each([
    ["moving the cursor", ["ArrowLeft", "ArrowUp"]],
    ["one key", ["KeyA"]],
    ["a low-entropy run", LOW_ENTROPY_KEYS],
  ])("%s", (_, codes) => {
    test("alone gets no verdict", () => {
      const { verdict, reasons } = verify(simulateTaps(codes, 600), ada, []);
      expect([verdict, ...reasons.toSorted()]).toEqual(["INSUFFICIENT_DATA", "NOT_PROSE", "TOO_LITTLE_TYPING"]);
    });

    test("doesn't lower a genuine verdict", () => {
      expect(verify(concatenateTypings(genuine, simulateTaps(codes, 200)), ada, []).verdict).toBe("MATCH");
    });

    test("doesn't hide an impostor, even as most of the session", () => {
      const result = verify(concatenateTypings(impostor, simulateTaps(codes, 1500)), ada, []);
      expect(result.verdict).toBe("MISMATCH");
    });
  });
});

test("error rates move with the score, and never claim certainty", () => {
  const scores = fc.double({ min: -SCORE_CAP, max: SCORE_CAP, noNaN: true });
  fc.assert(
    fc.property(scores, scores, fc.integer({ min: 15, max: 100_000 }), (first, second, length) => {
      const low = estimateErrorRates(Math.min(first, second), length);
      const high = estimateErrorRates(Math.max(first, second), length);
      expect(high.falseMatch).toBeLessThanOrEqual(low.falseMatch);
      expect(high.falseMismatch).toBeGreaterThanOrEqual(low.falseMismatch);
      expect(Math.min(high.falseMatch, low.falseMismatch)).toBeGreaterThanOrEqual(0.001);
      expect(Math.max(low.falseMatch, high.falseMismatch)).toBeLessThan(1);
    }),
    { seed: 1 },
  );
});

test("any events get a score within the cap, or a reason", () => {
  const event = fc.record({
    type: fc.constantFrom("DOWN", "UP"),
    time: fc.double({ min: 0, max: 20_000, noNaN: true }),
    code: fc.constantFrom("KeyA", "KeyE", "KeyT", "KeyN", "KeyO", "Space", "ShiftLeft", "ArrowUp"),
  });
  fc.assert(
    fc.property(fc.array(event, { maxLength: 400, size: "max" }), (events) => {
      const { score, reasons } = verify(repairEvents(events.sort((a, b) => a.time - b.time)), ada, classmates);
      if (score === null) expect(reasons).not.toEqual([]);
      else expect(Math.abs(score)).toBeLessThan(SCORE_CAP);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("each reason is one sentence that blames nobody", () => {
  for (const sentence of Object.values(REASONS)) {
    expect(sentence).toMatch(/^[A-Z][^.]+\.$/);
    expect(sentence).not.toMatch(/cheat|dishonest|fraud|ghost/i);
  }
});

test("the engine's version holds the model's", () => {
  expect(ENGINE_VERSION).toContain(MODEL_VERSION);
});
