import { computeWordIntervals, extractWords, MAX_WORD_LENGTH } from "../../../src/engine/context-tree/words.js";
import { repair } from "../../../src/engine/keystrokes/repair.js";
import type { KeyEvent, Keystroke } from "../../../src/engine/keystrokes/types.js";
import { computeWordRows } from "../../support/engine/context-tree-fixtures.js";

function repairPresses(presses: [key: string, down: number, up: number][]) {
  const events = presses.flatMap(([key, down, up]): KeyEvent[] => [
    { type: "DOWN", key, time: down },
    { type: "UP", key, time: up },
  ]);
  return repair([{ batches: [{ number: 0, events, edits: [], focusLosses: [] }] }]).keystrokes;
}

function typeKeys(keys: Iterable<string>, changes: Record<number, Partial<Keystroke>> = {}) {
  const keystrokes = repairPresses(Array.from(keys, (key, index) => [key, 100 * index, 100 * index + 60]));
  return keystrokes.map((keystroke, index) => ({ ...keystroke, ...changes[index] }));
}

const extractTexts = (keystrokes: readonly Keystroke[]) => extractWords(keystrokes).map(({ text }) => text);

test("Figure 1: THE SUN", () => {
  const words = extractWords(
    repairPresses([
      ["T", 10, 64],
      ["H", 89, 117],
      ["E", 122, 140],
      [" ", 192, 256],
      ["S", 288, 320],
      ["U", 349, 387],
      ["N", 420, 448],
    ]),
  );
  expect(words).toEqual([
    { text: "the", from: 0, to: 3, holds: [54, 28, 18], flights: [25, 5] },
    { text: "sun", from: 4, to: 7, holds: [32, 38, 28], flights: [29, 33] },
  ]);
  expect(computeWordIntervals(words[0])).toEqual({ PR: [54, 28, 18], RP: [25, 5], PP: [79, 33], RR: [53, 23] });
});

test("other keys end a word, and single letters are dropped", () => {
  expect(extractTexts(typeKeys([..."a cat,is1on", "Backspace", ..."it"]))).toEqual(["cat", "is", "on", "it"]);
});

test("a word continues across CapsLock, and the flight spans it", () => {
  expect(extractWords(typeKeys(["a", "CapsLock", "B"]))).toEqual([
    { text: "ab", from: 0, to: 3, holds: [60, 60], flights: [140] },
  ]);
});

test("a flight of 300 ms is within a word, and a longer one ends it", () => {
  expect(
    extractTexts(
      repairPresses([
        ["a", 0, 50],
        ["b", 350, 400],
        ["c", 701, 750],
        ["d", 800, 850],
      ]),
    ),
  ).toEqual(["ab", "cd"]);
});

test("overlapping letters have a negative flight", () => {
  expect(extractWords(typeKeys("ab", { 0: { release: 130 } }))[0].flights).toEqual([-30]);
});

test("a letter whose hold is unknown ends the word and is left out", () => {
  expect(extractTexts(typeKeys("abcde", { 2: { release: null } }))).toEqual(["ab", "de"]);
});

test("no word spans a break in the recording, even at a skipped key", () => {
  expect(extractTexts(typeKeys("abcd", { 2: { follows: false } }))).toEqual(["ab", "cd"]);
  expect(extractTexts(typeKeys(["a", "b", "CapsLock", "c", "d"], { 2: { follows: false } }))).toEqual(["ab", "cd"]);
});

test("a very long run of letters is split into words, which can be enrolled and found", () => {
  const words = extractWords(typeKeys("abcdefg".repeat(15_000).slice(0, 1000 * MAX_WORD_LENGTH)));
  expect(words).toHaveLength(1000);
  expect(new Set(computeWordRows(words, words, { recursion: "R0" }).map(({ depth }) => depth))).toEqual(
    new Set([MAX_WORD_LENGTH]),
  );
});

test.each([
  ["Catalan", "Cançó Àvia", ["cançó", "àvia"]],
  ["Russian", "Ёжик ПРИВЕТ", ["ёжик", "привет"]],
  ["Greek", "Οδός ΟΔΟΣ", ["οδός", "οδοσ"]],
  ["Turkish", "İyi ılık", ["iyi", "ılık"]],
  ["Adlam", "𞤀𞤣𞤤𞤢𞤥", ["𞤢𞤣𞤤𞤢𞤥"]],
])("%s words have a letter for each keystroke and are found whole", (_, text, expected) => {
  const words = extractWords(typeKeys(text));
  expect(words.map((word) => word.text)).toEqual(expected);
  expect(computeWordRows(words, words).map(({ matched, depth }) => [matched, depth])).toEqual(
    words.flatMap((word) => Array(2).fill([word.text, word.holds.length])),
  );
});
