import fc from "fast-check";
import { MIN_ACCOUNTED_FOR } from "../../../src/engine/composition/compose.js";
import { simulatedProse, simulatedTypist, simulateTyping } from "../../../src/engine/simulation/index.js";
import { ESSAY, FIRST, OTHER_ESSAY, SECOND, THIRD } from "../../support/engine/essay-texts.js";
import { composeStreams, groupTextByOrigin, replaySteps, StreamBuilder } from "../../support/engine/stream-builder.js";

describe("with edits", () => {
  test("typed text is split into words, each with its first keystroke", () => {
    expect(composeStreams(new StreamBuilder().type("to be"))).toMatchObject({
      text: "to be",
      accountedFor: 1,
      spans: [
        { from: 0, to: 3, origin: "TYPED", keystroke: 0, lastKeystroke: 1 },
        { from: 3, to: 5, origin: "TYPED", keystroke: 3, lastKeystroke: 4 },
      ],
    });
  });

  test("a letter inserted later is a separate span", () => {
    const { spans } = composeStreams(new StreamBuilder().type("brdge").click(2).type("i"));
    expect(spans.map(({ from, keystroke }) => [from, keystroke])).toEqual([
      [0, 0],
      [3, 2],
    ]);
  });

  test.each([
    ["insertFromPaste", "PASTED"],
    ["insertFromDrop", "DROPPED"],
    ["insertFromDictation", "DICTATED"],
    ["insertReplacementText", "CORRECTED"],
    ["insertText", "UNRECORDED"],
    ["somethingNew", "UNRECORDED"],
  ])("%s with no keystroke is %s", (inputType, origin) => {
    const composition = composeStreams(new StreamBuilder().type("one ").applyEdit(inputType, "thirteens"));
    expect(groupTextByOrigin(composition)).toEqual([
      ["TYPED", "one "],
      [origin, "thirteens"],
    ]);
    expect(composition).toMatchObject({ accountedFor: 0.25, shares: { TYPED: 0.25, [origin]: 0.75 } });
  });

  test("other keys don't account for text that a script inserts letter by letter", () => {
    const builder = new StreamBuilder();
    for (const character of ESSAY) builder.pressKey("j").applyEdit("insertText", character);
    expect(composeStreams(builder).accountedFor).toBe(0);
  });

  test("typed spaces don't count toward accountedFor", () => {
    expect(composeStreams(new StreamBuilder().type(`a${" ".repeat(999)}`).paste(ESSAY)).accountedFor).toBeLessThan(
      0.01,
    );
  });

  test("edits delayed by a blocked page still match their keystrokes", () => {
    const builder = new StreamBuilder().type(FIRST);
    for (const edit of builder.edits) edit.time = builder.time + 1000;
    expect(composeStreams(builder).accountedFor).toBe(1);
  });

  test.each([
    ["cut and pasted", (builder) => builder.cut(FIRST).click().paste(FIRST)],
    ["copied, pasted and then deleted", (builder) => builder.paste(FIRST).cut(FIRST)],
    ["deleted and undone", (builder) => builder.deleteBackward(20).applyEdit("historyUndo", ESSAY.slice(-20))],
    ["moved a word at a time", (builder) => builder.cut("the ").click(0).paste("the ")],
  ])("own text stays typed when %s", (_, revise) => {
    expect(composeStreams(revise(new StreamBuilder().type(ESSAY))).accountedFor).toBe(1);
  });

  test("pasted text stays pasted when it is cut and undone", () => {
    const builder = new StreamBuilder().type(FIRST).paste(SECOND).cut(SECOND).applyEdit("historyUndo", SECOND);
    expect(groupTextByOrigin(composeStreams(builder))).toEqual([
      ["TYPED", FIRST],
      ["PASTED", SECOND],
    ]);
  });

  test("a paragraph counts once, however often it is pasted", () => {
    const builder = new StreamBuilder().type(FIRST).cut(FIRST).paste(FIRST).paste(FIRST).paste(FIRST).paste(FIRST);
    expect(composeStreams(builder).shares).toMatchObject({ TYPED: 0.25, PASTED: 0.75 });
  });

  test("a restored draft keeps its origins, and adds no step", () => {
    const before = new StreamBuilder().type(FIRST).paste(SECOND);
    const composition = composeStreams([before, new StreamBuilder(before.text).type(THIRD)]);
    expect(groupTextByOrigin(composition)).toEqual([
      ["TYPED", FIRST],
      ["PASTED", SECOND],
      ["TYPED", THIRD],
    ]);
    expect(composition.steps).toHaveLength(FIRST.length + 1 + THIRD.length);
  });

  test("either of two tabs may be submitted, in either stream order", () => {
    const tabs = [new StreamBuilder().type(FIRST + SECOND), new StreamBuilder(FIRST).type(THIRD)];
    for (const streams of [tabs, tabs.toReversed()]) {
      for (const { text } of tabs) expect(composeStreams(streams, text).accountedFor).toBe(1);
    }
  });

  test("initial text that no stream inserted is unrecorded", () => {
    expect(
      groupTextByOrigin(
        composeStreams([new StreamBuilder().type(FIRST), new StreamBuilder(FIRST + SECOND).type("So")]),
      ),
    ).toEqual([
      ["TYPED", FIRST],
      ["UNRECORDED", SECOND],
      ["TYPED", "So"],
    ]);
  });

  test("text from a missing batch is unrecorded", () => {
    const builder = new StreamBuilder().type("aaaa");
    const lost = new StreamBuilder().wait(5000).type("bbbbbbbbcccc");
    const content = {
      events: [...builder.events, ...lost.events.slice(-8)],
      edits: [...builder.edits, ...lost.edits.slice(-4)],
    };
    expect(composeStreams(content).shares).toMatchObject({ TYPED: 8 / 12, UNRECORDED: 4 / 12 });
  });

  test("markup that was pasted into the field is not masked", () => {
    const builder = new StreamBuilder().type(FIRST).paste(`<p title="${OTHER_ESSAY}"></p>`);
    expect(composeStreams(builder, builder.text).accountedFor).toBeLessThan(0.3);
  });
});

describe.each([
  ["edits", (builder) => builder],
  ["keys alone", (builder) => builder.toKeysOnly()],
  ["codes alone", (builder) => builder.toCodesOnly()],
])("a final text, with %s", (_, toContent) => {
  const computeAccountedFor = (builder, finalText = builder.text) =>
    composeStreams(toContent(builder), finalText).accountedFor;

  test("is accounted for after corrections by key and by mouse", () => {
    const builder = new StreamBuilder().type(`${FIRST}A brigde`).deleteBackward(3).type(SECOND.slice(5));
    builder.click(16).deleteBackward(3).type("all those").click().type(THIRD);
    expect(computeAccountedFor(builder)).toBeGreaterThan(0.97);
  });

  test("may have other line ends and quotes", () => {
    const builder = new StreamBuilder().type(`"It's so," she said.\n\n${FIRST}`);
    expect(computeAccountedFor(builder, `“It’s so,” she said.\r\n\r\n${FIRST}`)).toBe(1);
  });

  test("may be an editor's HTML", () => {
    const builder = new StreamBuilder().type(`${FIRST}\nMills & cafés <3\n${SECOND}`);
    const html = `<p style="margin: 0">${FIRST}</p>\n<p>Mills &amp; <b>caf&eacute;s</b>&nbsp;&lt;3<br>${SECOND}</p>`;
    expect(computeAccountedFor(builder, html)).toBe(1);
  });

  test.each([
    ["mostly pasted", () => computeAccountedFor(new StreamBuilder().type(FIRST).paste(OTHER_ESSAY))],
    ["typed with the recorder blocked", () => computeAccountedFor(new StreamBuilder().type(FIRST), ESSAY)],
    ["swapped for another on the same topic", () => computeAccountedFor(new StreamBuilder().type(ESSAY), OTHER_ESSAY)],
    ["one paragraph repeated", () => computeAccountedFor(new StreamBuilder().type(FIRST), FIRST.repeat(4))],
  ])("has a low accountedFor when it was %s", (_, computeShare) => {
    expect(computeShare()).toBeLessThan(MIN_ACCOUNTED_FOR / 2);
  });
});

describe("with keys alone", () => {
  test("arrow keys and Delete are applied, but accountedFor is null without a final text", () => {
    const builder = new StreamBuilder()
      .type("cart")
      .pressKey("ArrowLeft")
      .pressKey("ArrowLeft")
      .pressKey("Delete")
      .type("s");
    expect(composeStreams(builder.toKeysOnly())).toMatchObject({ text: "cast", accountedFor: null });
  });

  test("pastes may be the only edits", () => {
    const { events, edits, text } = new StreamBuilder().type(FIRST).paste(SECOND).type(THIRD);
    const composition = composeStreams({ events, edits: edits.filter(({ text }) => text === SECOND) }, text);
    expect(groupTextByOrigin(composition).map(([origin]) => origin)).toEqual(["TYPED", "PASTED", "TYPED"]);
  });

  test("codes account for text typed on a German or a Russian layout", () => {
    expect(
      composeStreams(new StreamBuilder().type("yehn yahme yiegen").toCodesOnly(), "zehn zahme Ziegen").accountedFor,
    ).toBe(1);
    expect(composeStreams(new StreamBuilder().type("ghbdtn vbh").toCodesOnly(), "Привет мир").accountedFor).toBe(1);
  });
});

test("time, pauses and revisions are counted within streams", () => {
  const first = new StreamBuilder()
    .type("ab")
    .wait(2850)
    .type("cd")
    .deleteBackward(2)
    .wait(119_850)
    .type("e")
    .click(0)
    .type("f");
  const second = { ...new StreamBuilder(first.text).wait(-150).type("gh"), focusLosses: [1, 2] };
  const composition = composeStreams([first, second]);
  expect(composition).toMatchObject({ pauses: 2, longestPauseMs: 119_999, revisions: 2, focusLosses: 2 });
  expect(composition.activeMs).toBe(composition.steps.at(-1).time - 119_999);
});

test("an empty session accounts for nothing", () => {
  expect(composeStreams([])).toMatchObject({ text: "", spans: [], steps: [], accountedFor: null });
  expect(composeStreams([], ESSAY)).toMatchObject({ accountedFor: 0, shares: { UNRECORDED: 1 } });
});

test("a blank answer has no accountedFor", () => {
  expect(composeStreams(new StreamBuilder().type("no").deleteBackward(2), "<p>&nbsp;</p>").accountedFor).toBeNull();
});

describe("steps", () => {
  const listUntypedSteps = ({ steps }) =>
    steps.filter(({ origin }) => origin !== "TYPED").map(({ origin, text }) => [origin, text]);

  test("a paste whose original is deleted afterwards is typed, also after a reload", () => {
    const builder = new StreamBuilder().type(ESSAY).paste(FIRST).cut(FIRST);
    for (const finalText of [null, `<p>${builder.text}</p>`]) {
      const composition = composeStreams([builder, new StreamBuilder().paste(builder.text)], finalText);
      expect(composition.accountedFor).toBe(1);
      expect(listUntypedSteps(composition)).toEqual([]);
    }
  });

  test("a paste over a selection is one step, which an editor's HTML does not repeat", () => {
    const builder = new StreamBuilder().type(ESSAY).click(FIRST.length);
    builder.applyEdit("insertFromPaste", "Quoted from some other book. ", SECOND.length);
    const composition = composeStreams(builder, `<p>${builder.text.replaceAll(". ", ".</p><p>")}</p>`);
    expect(listUntypedSteps(composition)).toEqual([["PASTED", "Quoted from some other book. "]]);
    expect(replaySteps(composition)).toBe(composition.text);
  });

  test("a step whose text was deleted does not survive", () => {
    const builder = new StreamBuilder().type("ab").deleteBackward(1).paste("XY").deleteBackward(2).paste("Q");
    const insertions = composeStreams(builder).steps.filter(({ text }) => text !== "");
    expect(insertions.map(({ text, survives }) => [text, survives])).toEqual([
      ["a", true],
      ["b", false],
      ["XY", false],
      ["Q", true],
    ]);
  });
});

test("for any edits, the spans cover the text, the steps rebuild it, and no key counts twice", () => {
  const text = fc.string({
    unit: fc.constantFrom("a", "b", " ", "\n", "é", "&", "<br>", "abba abba baab "),
    maxLength: 9,
  });
  const action = fc.tuple(fc.constantFrom("type", "paste", "deleteBackward", "bulk"), text, fc.nat());
  const applyAction = (builder, [name, words, position]) => {
    builder.click(position % (builder.text.length + 1));
    if (name === "bulk")
      return builder.applyEdit("historyUndo", words.repeat(60), (builder.text.length - builder.caret) >> 1);
    return builder[name](name === "deleteBackward" ? words.length : words);
  };
  const stream = fc
    .tuple(text, fc.array(action))
    .map(([start, actions]) => actions.reduce(applyAction, new StreamBuilder(start)));
  fc.assert(
    fc.property(fc.array(stream, { minLength: 1, maxLength: 3 }), fc.option(text), (builders, finalText) => {
      const composition = composeStreams(builders, finalText);
      const { spans, steps } = composition;
      expect(composition.text).toBe(finalText ?? builders.at(-1).text);
      expect(replaySteps(composition)).toBe(composition.text);
      expect([0, ...spans.map(({ to }) => to)]).toEqual([...spans.map(({ from }) => from), composition.text.length]);
      expect(steps.every((step, index) => index === 0 || step.time >= steps[index - 1].time)).toBe(true);
      const keystrokes = spans.map(({ keystroke }) => keystroke).filter((keystroke) => keystroke !== null);
      expect(new Set(keystrokes).size).toBe(keystrokes.length);
      expect(composition.characterCounts.filter((count) => count === 1)).toHaveLength(composition.originCounts.TYPED);
    }),
    { seed: 1, numRuns: 150 },
  );
});

describe("large input", () => {
  test("a long simulated essay is accounted for, with edits or without", () => {
    const essay = simulatedProse(1, 20_000);
    const { events, edits } = simulateTyping(simulatedTypist(1), essay, { seed: 1 });
    expect(composeStreams({ events, edits }, essay).accountedFor).toBe(1);
    expect(composeStreams({ events, edits: [] }, essay).accountedFor).toBe(1);
  });

  test("only what an initial text changes counts toward MAX_INSERTED_LENGTH", () => {
    const builders = [new StreamBuilder().type(FIRST).applyEdit("insertText", " ".repeat(150_000))];
    for (let index = 0; index < 200; index++) builders.push(new StreamBuilder(builders[index].text).type("more "));
    expect(composeStreams(builders)).toMatchObject({ accountedFor: 1, text: builders[200].text });
  });

  test("accountedFor is 0 if the edits exceed MAX_INSERTED_LENGTH", () => {
    const builder = new StreamBuilder().type(FIRST);
    const huge = { time: builder.time, inputType: "insertFromPaste", position: 0, removed: 0, text: " ".repeat(2e6) };
    expect(composeStreams({ ...builder, edits: [...builder.edits, huge, huge, huge] }).accountedFor).toBe(0);
  });
});
