import fc from "fast-check";
import { type BatchContent, MODIFIERS } from "../../../../src/engine/keystrokes/types.js";
import { simulatedProse, simulatedTypist, simulateTyping } from "../../../../src/engine/simulation/index.js";
import { encodeBatch, decodeBatch } from "../../../../src/store/codecs/batch/batch-codec.js";

const timeArbitrary = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.integer(),
  fc.nat(1e6).map((tenths) => Math.fround(tenths / 10)),
  fc.constantFrom(0, -0, 1.7e12, 2 ** 53, 2 ** 29, -(2 ** 29), Number.MAX_VALUE, Number.MIN_VALUE),
);
const codeUnitArbitrary = fc.nat(0xffff).map((code) => String.fromCharCode(code));
const textArbitrary = fc.oneof(
  fc.constantFrom("", "a", "65", "\0", "\ud83d", "\ufeff"),
  fc.string({ unit: codeUnitArbitrary }),
);
const eventArbitrary = fc.record(
  {
    type: fc.constantFrom("DOWN", "UP"),
    time: timeArbitrary,
    code: textArbitrary,
    key: textArbitrary,
    keyCode: fc.oneof(fc.constant(65), fc.integer()),
    repeat: fc.boolean(),
    modifiers: fc.subarray([...MODIFIERS]),
  },
  { requiredKeys: ["type", "time"], noNullPrototype: true },
);
const editArbitrary = fc.record(
  {
    time: timeArbitrary,
    inputType: textArbitrary,
    position: fc.oneof(fc.nat(2), fc.integer()),
    text: textArbitrary,
    removed: fc.oneof(fc.nat(1), fc.integer()),
  },
  { noNullPrototype: true },
);
const batchArbitrary = fc.record(
  {
    events: fc.array(eventArbitrary, { maxLength: 40 }),
    edits: fc.array(editArbitrary),
    focusLosses: fc.array(timeArbitrary),
  },
  { noNullPrototype: true },
);

const createBatch = (events): BatchContent => ({ events, edits: [], focusLosses: [] });

test("any batch round-trips exactly", () => {
  fc.assert(
    fc.property(batchArbitrary, (content) => {
      expect(decodeBatch(encodeBatch(content as BatchContent))).toStrictEqual(content);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("the order and repetition of modifiers don't affect the encoding", () => {
  const encodeModifiers = (modifiers) => encodeBatch(createBatch([{ type: "DOWN", time: 0, modifiers }]));
  expect(encodeModifiers(["ALT", "SHIFT", "ALT"])).toEqual(encodeModifiers(["SHIFT", "ALT"]));
});

test("the bytes of format 1 never change, since stored rows and duplicate detection depend on them", () => {
  const key = { code: "KeyA", key: "A", keyCode: 65, repeat: false, modifiers: ["SHIFT" as const] };
  const content: BatchContent = {
    events: [
      { type: "DOWN", time: 12345.700000047684, ...key },
      { type: "UP", time: 12400.5, ...key },
    ],
    edits: [{ time: 12346, inputType: "insertText", position: 3, text: "A", removed: 1 }],
    focusLosses: [1.7e12],
  };
  expect(Buffer.from(encodeBatch(content)).toString("hex")).toMatchInlineSnapshot(
    `"010a020286921e00000000008099693e6f00044b6579410101414101901101078311020a696e736572745465787403010101ffffffff0f00008056febc7842"`,
  );
});

test("decoding rejects a later format version", () => {
  expect(() => decodeBatch(Uint8Array.of(2, 0))).toThrow("has format 2, but this release reads only format 1");
});

describe("200 events of simulated typing", () => {
  const typing = simulateTyping(simulatedTypist(1), simulatedProse(1, 100), { seed: 1, start: 12_345 });
  // Chromium computes a timestamp as the difference of two large clock readings, which adds a rounding error.
  const toChromiumTime = (time: number) => 1_234_567_890.1 + time - 1_234_567_890.1;
  const mapTimes = (mapTime, items) => items.map((item) => ({ ...item, time: mapTime(item.time) }));
  const events = mapTimes(toChromiumTime, typing.events.slice(0, 200));

  test("take under 7 bytes each on Chromium's clock, and under 5 in whole ms", () => {
    expect(encodeBatch(createBatch(events)).length / 200).toBeLessThan(7);
    expect(encodeBatch(createBatch(mapTimes(Math.round, events))).length / 200).toBeLessThan(5);
  });

  test("take under 6 more bytes an edit", () => {
    const editBytes =
      encodeBatch({ ...createBatch(events), edits: mapTimes(toChromiumTime, typing.edits) }).length -
      encodeBatch(createBatch(events)).length;
    expect(editBytes / typing.edits.length).toBeLessThan(6);
  });
});
