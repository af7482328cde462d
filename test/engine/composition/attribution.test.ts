import { ESSAY, FIRST, SECOND, THIRD } from "../../support/engine/essay-texts.js";
import { composeStreams, groupTextByOrigin, StreamBuilder } from "../../support/engine/stream-builder.js";

const QUESTION = "Explain why people settle near water, in your own words. ";

describe.each([
  ["plain", QUESTION],
  ["HTML", `<p><b>${QUESTION}</b></p>`],
])("a %s template", (_, templateText) => {
  test.each([
    ["as the initial text", new StreamBuilder(QUESTION).type(FIRST)],
    ["pasted", new StreamBuilder().paste(QUESTION).type(FIRST)],
    ["only in the final text", new StreamBuilder().type(FIRST).toKeysOnly()],
  ])("counts in no share when it is %s", (_, content) => {
    const composition = composeStreams(content, QUESTION + FIRST, { templateText });
    expect(groupTextByOrigin(composition)).toEqual([
      ["TEMPLATE", QUESTION],
      ["TYPED", FIRST],
    ]);
    expect(composition).toMatchObject({ accountedFor: 1, shares: { TYPED: 1, TEMPLATE: 0 } });
    expect(composition.steps.filter(({ origin }) => origin !== "TYPED")).toMatchObject([{ origin: "TEMPLATE" }]);
  });
});

test("a template counts once, and as typed if the user typed it", () => {
  const context = { templateText: QUESTION };
  expect(composeStreams(new StreamBuilder(QUESTION).paste(QUESTION), null, context).shares.PASTED).toBe(1);
  expect(composeStreams(new StreamBuilder().type(QUESTION), QUESTION, context).shares.TYPED).toBe(1);
});

test("a template alone is a blank answer, even after a gap", () => {
  const context = { templateText: QUESTION, excusedGaps: [{ cause: "DECLINED", before: null }] };
  expect(composeStreams([], QUESTION, context).accountedFor).toBeNull();
});

test.each([
  ["Q1. Q2. Q3.", `Q1. ${FIRST}Q2. ${SECOND}Q3. ${THIRD}`, ESSAY],
  ["Answer:", "Answer: yes", "yes"],
])("the short labels of the template %j are found between the answers", (templateText, finalText, typedText) => {
  const content = new StreamBuilder().type(typedText).toKeysOnly();
  expect(composeStreams(content, finalText, { templateText }).accountedFor).toBe(1);
});

test("a line added in a later stream leaves the earlier origins, also if the post was stored as HTML", () => {
  const post = new StreamBuilder().type(FIRST).paste(SECOND);
  const revision = new StreamBuilder(`\n${post.text.trim()}`).type(`\n${THIRD}`);
  const { originCounts } = composeStreams([post, revision], `<p>${post.text}</p><p>${THIRD}</p>`);
  expect(originCounts).toEqual(composeStreams(post.type(THIRD)).originCounts);
});
