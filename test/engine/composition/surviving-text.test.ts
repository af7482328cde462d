import fc from "fast-check";
import { compose, createEmptyStreams } from "../../../src/engine/composition/compose.js";
import { simulatedProse } from "../../../src/engine/simulation/index.js";
import { ESSAY, FIRST, SECOND, THIRD } from "../../support/engine/essay-texts.js";
import { repairKeyEvents } from "../../support/engine/key-events.js";
import { composeStreams, formatSurvivingKeys, StreamBuilder } from "../../support/engine/stream-builder.js";

const CLIENTS = [
  ["edits", (builder) => builder],
  ["keys alone", (builder) => builder.toKeysOnly()],
];
const listIndices = (mask) => [...mask.keys()].filter((index) => mask[index]);
const listRange = (from, length) => Array.from({ length }, (_, offset) => from + offset);

describe.each(CLIENTS)("with %s", (_, toContent) => {
  test.each([
    ["deleted typing and Backspaces", (builder) => builder.type("to go").deleteBackward(2).type("be"), "to be"],
    ["keys that type nothing", (builder) => builder.type("to").pressKey("F2").pressKey("Control").type("!"), "to!"],
    ["blanks that are next to no character", (builder) => builder.type("   a     b\n\n\n"), " a  b\n"],
    [
      "all but the Shift that served a character",
      (builder) => builder.pressKey("Shift").pressKey("Shift").type("A").pressKey("Shift").type("b"),
      "[ShiftLeft]Ab",
    ],
    [
      "the modifiers of a deleted character",
      (builder) => builder.pressKey("Shift").type("A").deleteBackward(1).pressKey("Dead", { code: "Quote" }).type("é"),
      "[Quote]é",
    ],
  ])("the mask leaves out %s", (_, write, expected) => {
    const builder = write(new StreamBuilder());
    for (const finalText of [null, builder.text]) {
      expect(formatSurvivingKeys(toContent(builder), finalText)).toBe(expected);
    }
  });

  test("of two copies of a passage, the one that was not deleted survives", () => {
    const builder = new StreamBuilder().type(ESSAY).deleteBackward(ESSAY.length).type(FIRST).type("and then ");
    builder.type(SECOND + THIRD).cut("and then ");
    const { survivingMask, accountedFor } = composeStreams(toContent(builder), ESSAY);
    expect(accountedFor).toBe(1);
    expect(survivingMask.indexOf(1)).toBe(2 * ESSAY.length);
  });

  test("deleted filler never survives, although it quotes the text", () => {
    const text = simulatedProse(1, 600).slice(0, 600).replace(/\s+/g, " ");
    const piece = fc.record({
      length: fc.integer({ min: 1, max: 100 }),
      fillerStart: fc.nat(500),
      fillerLength: fc.nat(100),
    });
    fc.assert(
      fc.property(fc.array(piece, { minLength: 1, maxLength: 6 }), fc.boolean(), (pieces, hasFinalText) => {
        const builder = new StreamBuilder();
        const expected = [];
        for (const { length, fillerStart, fillerLength } of pieces) {
          const [typed, filler] = [text.substr(builder.text.length, length), text.substr(fillerStart, fillerLength)];
          expected.push(...listRange(builder.events.length / 2, typed.length));
          builder.type(typed).type(filler).deleteBackward(filler.length);
        }
        const { survivingMask } = composeStreams(toContent(builder), hasFinalText ? builder.text : null);
        expect(listIndices(survivingMask)).toEqual(expected);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  test("extra streams never remove the keystrokes of the text", () => {
    const essay = new StreamBuilder().type(ESSAY);
    const action = fc.constantFrom(
      (builder) => builder.type("the towns that grow"),
      (builder) => builder.type("R"),
      (builder) => builder.paste("Some other text"),
      (builder) => builder.deleteBackward(30),
      (builder) => builder.holdKey("Backspace", 300),
      (builder) => builder.pressShortcut("a", "CONTROL").pressKey("Delete"),
      (builder) => builder.pressKey("ArrowLeft"),
      (builder) => builder.pressKey("Unidentified"),
    );
    const stream = fc
      .tuple(fc.array(action, { maxLength: 5 }), fc.constantFrom(...CLIENTS))
      .map(([actions, client]) => {
        return client[1](actions.reduce((builder, applyAction) => applyAction(builder), new StreamBuilder()));
      });
    const streams = fc.array(stream, { maxLength: 3 });
    fc.assert(
      fc.property(streams, streams, fc.constantFrom(null, ESSAY), (before, after, finalText) => {
        const offset = composeStreams(before).survivingMask.length;
        const { survivingMask } = composeStreams([...before, toContent(essay), ...after], finalText);
        expect(listIndices(survivingMask.slice(offset, offset + ESSAY.length))).toEqual(listRange(0, ESSAY.length));
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

test("keys that made no edit don't take the characters of the keys that follow", () => {
  const builder = new StreamBuilder();
  for (const key of "the very rivers that shape the towns") builder.pressKey(key);
  const from = builder.events.length / 2;
  expect(listIndices(composeStreams(builder.type(FIRST)).survivingMask)).toEqual(listRange(from, FIRST.length));
});

test("moved text keeps the keystrokes of its blanks", () => {
  expect(formatSurvivingKeys(new StreamBuilder().type(ESSAY).cut(FIRST).click().paste(FIRST))).toBe(ESSAY);
  expect(formatSurvivingKeys(new StreamBuilder().type(ESSAY).paste(FIRST).cut(FIRST))).toBe(ESSAY);
});

test("deleted typing gets no short part of a final text that was changed off the record", () => {
  const builder = new StreamBuilder().type("nearly all").deleteBackward(10).type(ESSAY);
  expect(formatSurvivingKeys(builder, ESSAY.replace("towns", "nearly towns"))).toBe(ESSAY);
});

describe("without a final text", () => {
  test("text that a script clears still counts, with its origins", () => {
    const builder = new StreamBuilder().type("one two").paste(" six").click(0).applyEdit("scriptChange", "", 11);
    expect(composeStreams(builder.type("ten"))).toMatchObject({ text: "ten", originCounts: { TYPED: 9, PASTED: 3 } });
  });

  test("a prefilled hint that a script clears does not count", () => {
    const builder = new StreamBuilder(FIRST).click(0).applyEdit("scriptChange", "", FIRST.length).type("ten");
    expect(composeStreams(builder).accountedFor).toBe(1);
  });

  test("text that the user replaces does not survive", () => {
    const builder = new StreamBuilder().type(FIRST).click(0).pressKey("x").applyEdit("insertText", "x", FIRST.length);
    expect(formatSurvivingKeys(builder)).toBe("x");
  });
});

test.each([
  ["a held Backspace", (builder) => builder.holdKey("Backspace", 6), "one tw"],
  ["Ctrl+Backspace", (builder) => builder.pressShortcut("Backspace", "CONTROL"), "one two "],
  ["Ctrl+A, then a key", (builder) => builder.pressShortcut("a", "CONTROL").type("x"), "x"],
  ["Ctrl+A, then a pause", (builder) => builder.pressShortcut("a", "CONTROL").wait(9000).type("!"), "one two three!"],
  [
    "a selection by Shift and arrows",
    (builder) => builder.pressShortcut("ArrowLeft", "CONTROL", "SHIFT").pressShortcut("ArrowLeft", "SHIFT").type("s"),
    "one twos",
  ],
  [
    "a copy of all",
    (builder) => builder.pressShortcut("a", "META").pressShortcut("c", "META").type("!"),
    "one two three!",
  ],
  [
    "a cut and a paste",
    (builder) => ["a", "x", "v"].reduce((result, key) => result.pressShortcut(key, "CONTROL"), builder),
    "one two three",
  ],
  [
    "an undo",
    (builder) => builder.pressShortcut("a", "CONTROL").pressKey("Delete").pressShortcut("z", "CONTROL"),
    "one two three",
  ],
])("keys alone show the effect of %s, with or without their streams", (_, revise, expected) => {
  const content = revise(new StreamBuilder().type("one two three")).toKeysOnly();
  expect(formatSurvivingKeys(content)).toBe(expected);
  const typing = repairKeyEvents(content.events);
  expect(compose(createEmptyStreams(typing), typing, null)).toEqual(composeStreams(content));
});
