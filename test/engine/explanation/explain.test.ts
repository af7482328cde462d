import { compareRhythm, explainScore } from "../../../src/engine/explanation/explain.js";
import { simulateUniformTyping } from "../../support/simulated-class.js";
import { IMPOSTOR, repairEvents, simulateProfile, simulateSession } from "../../support/simulated-profiles.js";

const profile = simulateProfile(1);
const genuineTyping = simulateSession(1, 3);
const sumWeights = (evidence) => evidence.reduce((sum, { weight }) => sum + weight, 0);
const toTimingsByLabel = (rows) =>
  Object.fromEntries(rows.map((row) => [row.label, [row.occurrences, row.observedMs]]));
const mergeEvidence = (lists) => toTimingsByLabel([...lists.for, ...lists.against]);

test.each(["keys", "digraphs", "words"])(
  "%s support the genuine user and not an impostor, sorted by weight",
  (kind) => {
    const genuine = explainScore(genuineTyping, profile, 5)[kind];
    const impostor = explainScore(simulateSession(IMPOSTOR, 3), profile, 5)[kind];
    expect(sumWeights(genuine.for) + sumWeights(genuine.against)).toBeGreaterThan(0);
    expect(sumWeights(impostor.for) + sumWeights(impostor.against)).toBeLessThan(0);
    for (const weights of [genuine.for.map(({ weight }) => weight), impostor.against.map(({ weight }) => -weight)]) {
      expect(weights).toHaveLength(5);
      expect(weights).toEqual(weights.toSorted((a, b) => b - a));
      expect(weights.at(-1)).toBeGreaterThan(0);
    }
  },
);

test("a key is timed by its hold, a digraph and a word from press to press", () => {
  const { keys, digraphs, words } = explainScore(repairEvents(simulateUniformTyping("to a tot to")), profile, 20);
  expect(mergeEvidence(keys)).toEqual({ t: [4, 80], o: [3, 80], a: [1, 80], Space: [3, 80] });
  expect(mergeEvidence(digraphs)).toMatchObject({ to: [3, 200], ot: [1, 200], "Space t": [2, 200] });
  expect(mergeEvidence(words)).toEqual({ to: [2, 200], tot: [1, 400] });
});

test("a word with a pause in it is left out", () => {
  const events = [...simulateUniformTyping("so lo"), ...simulateUniformTyping("ng", 9000)];
  expect(Object.keys(mergeEvidence(explainScore(repairEvents(events), profile, 20).words))).toEqual(["so"]);
});

test("the only key with an abnormal hold is the strongest evidence against", () => {
  const keystrokes = genuineTyping.keystrokes.map((key) =>
    key.code === "KeyN" ? { ...key, release: key.release + 150 } : key,
  );
  const [strongest] = explainScore({ ...genuineTyping, keystrokes }, profile, 1).keys.against;
  expect(strongest.label).toBe("n");
  expect(strongest.observedMs - strongest.personMs).toBeGreaterThan(100);
});

test.each(["holds", "latencies"])(
  "the chart's %s are the most frequent letters, and closer to the profile than to the population",
  (kind) => {
    const rows = compareRhythm(genuineTyping, profile)[kind];
    const counts = rows.map(({ occurrences }) => occurrences);
    const sumErrors = (column) => rows.reduce((sum, row) => sum + Math.abs(row.observedMs - row[column]), 0);
    expect(rows.map(({ label }) => label).join(" ")).toMatch(/^([a-z]{1,2} ){11}[a-z]{1,2}$/);
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    expect(sumErrors("personMs")).toBeLessThan(sumErrors("populationMs"));
  },
);

test("empty typing gives empty lists", () => {
  const empty = { for: [], against: [] };
  expect(explainScore(repairEvents([]), profile, 5)).toEqual({ keys: empty, digraphs: empty, words: empty });
  expect(compareRhythm(repairEvents([]), profile)).toEqual({ holds: [], latencies: [] });
});
