import { ESSAY, FIRST, OTHER_ESSAY, SECOND, THIRD } from "../../support/engine/essay-texts.js";
import { composeStreams, groupTextByOrigin, StreamBuilder } from "../../support/engine/stream-builder.js";

const GAP_AT_HAND_IN = { cause: "DECLINED", before: null };
const createGap = (stream, batch, cause = "DECLINED") => ({ cause, before: { stream, batch } });
const groupText = (contents, finalText, ...excusedGaps) =>
  groupTextByOrigin(composeStreams(contents, finalText, { excusedGaps }));

/** One stream with a batch for each of `writers`. The batches at odd indices are missing. */
function createInterruptedStream(...writers) {
  const builder = new StreamBuilder();
  const batches = writers.map((write, number) => {
    write(builder);
    return { number, events: builder.events.splice(0), edits: builder.edits.splice(0), focusLosses: [] };
  });
  return { batches: batches.filter(({ number }) => number % 2 === 0) };
}
const typeText = (text) => (builder) => builder.type(text);

test.each(["DECLINED", "UNAVAILABLE"])("the new part of an initial text after a gap is %s", (cause) => {
  const streams = [new StreamBuilder().type(FIRST), new StreamBuilder(FIRST + SECOND).type(THIRD)];
  expect(groupText(streams, ESSAY + OTHER_ESSAY, createGap(1, 0, cause))).toEqual([
    ["TYPED", FIRST],
    [cause, SECOND],
    ["TYPED", THIRD],
    ["UNRECORDED", OTHER_ESSAY],
  ]);
});

test("a gap before an empty field excuses nothing", () => {
  expect(groupText(new StreamBuilder().type(FIRST), FIRST + SECOND, createGap(0, 0)).at(-1)).toEqual([
    "UNRECORDED",
    SECOND,
  ]);
});

test("a gap at hand-in leaves earlier pasted and unrecorded text as it was", () => {
  expect(groupText(new StreamBuilder(FIRST).paste(SECOND), ESSAY, GAP_AT_HAND_IN)).toEqual([
    ["UNRECORDED", FIRST],
    ["PASTED", SECOND],
    ["DECLINED", THIRD],
  ]);
});

test("a recorded paste stays pasted if it is deleted, and comes back during a gap", () => {
  const streams = [new StreamBuilder().paste(SECOND).cut(SECOND), new StreamBuilder(SECOND)];
  expect(groupText(streams, SECOND, createGap(1, 0))).toEqual([["PASTED", SECOND]]);
});

test("a gap does not excuse text that was handed in before it", () => {
  expect(groupText([], FIRST + SECOND, { ...GAP_AT_HAND_IN, priorText: `<p>${FIRST}</p>` })).toEqual([
    ["UNRECORDED", FIRST],
    ["DECLINED", SECOND],
  ]);
});

describe("a gap in mid-stream", () => {
  const stream = createInterruptedStream(typeText(FIRST), typeText(SECOND), typeText(THIRD));
  const expected = [
    ["TYPED", FIRST],
    ["DECLINED", SECOND],
    ["TYPED", THIRD],
  ];

  test("excuses no more than the length that the edits show to be missing", () => {
    expect(groupText(stream, ESSAY + OTHER_ESSAY, createGap(0, 2))).toEqual([...expected, ["UNRECORDED", OTHER_ESSAY]]);
  });

  test("excuses the text that a reload reveals, and counts it once", () => {
    const composition = composeStreams([stream, new StreamBuilder(ESSAY)], null, { excusedGaps: [createGap(0, 2)] });
    expect(groupTextByOrigin(composition)).toEqual(expected);
    expect(composition.originCounts.DECLINED).toBe(SECOND.replaceAll(" ", "").length);
  });

  test("excuses all unexplained text if the client sends no edits", () => {
    const keysOnly = { batches: stream.batches.map((batch) => ({ ...batch, edits: [] })) };
    const { originCounts } = composeStreams(keysOnly, ESSAY, { excusedGaps: [createGap(0, 2)] });
    expect(originCounts).toMatchObject({ DECLINED: SECOND.replaceAll(" ", "").length, UNRECORDED: 0 });
  });

  test("does not excuse a batch that went missing at another time", () => {
    const twice = createInterruptedStream(
      ...[FIRST, SECOND, THIRD, OTHER_ESSAY, " So it went on, for years."].map(typeText),
    );
    const { originCounts } = composeStreams(twice, `${ESSAY}${OTHER_ESSAY} So it went on, for years.`, {
      excusedGaps: [createGap(0, 2)],
    });
    expect(originCounts).toMatchObject({
      DECLINED: SECOND.replaceAll(" ", "").length,
      UNRECORDED: OTHER_ESSAY.replaceAll(" ", "").length,
    });
  });
});
