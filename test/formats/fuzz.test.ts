import fc from "fast-check";
import { compose } from "../../src/engine/composition/compose.js";
import { repair } from "../../src/engine/keystrokes/repair.js";
import { parseCell, toCell } from "../../src/formats/event-export/cells.js";
import { FORMATS } from "../../src/formats/registry.js";
import { InputError } from "../../src/formats/input-error.js";
import { SAMPLES, useSampleReader } from "../support/format-samples.js";

const { readSample } = useSampleReader();

const SPECIAL_CHUNKS = [
  ..."\"'\\,;\t\n\r\0<>[]{}:-. 0\xff\x1f",
  "",
  "1e999",
  "null",
  "__proto__",
  "&#xD800;",
  "</log>",
  "9".repeat(400),
];

/** Replaces a range with one of SPECIAL_CHUNKS or, if `chunk` is a number, with the content at that offset. */
const mutation = fc.record({
  offset: fc.nat(9999),
  removed: fc.oneof(fc.nat(3), fc.nat(200), fc.constant(1e6)),
  chunk: fc.oneof(fc.constantFrom(...SPECIAL_CHUNKS), fc.nat(9999)),
});

function applyMutation(content, { offset, removed, chunk }) {
  const start = offset % (content.length + 1);
  const inserted = typeof chunk === "string" ? chunk : content.slice(chunk % (content.length + 1)).slice(0, 150);
  return content.slice(0, start) + inserted + content.slice(start + removed);
}

test.each(Object.entries(SAMPLES))(
  "%s, with any mutation, yields sessions or an InputError",
  async (name, [sampleFormat, content]) => {
    const format = fc.constantFrom(
      undefined,
      sampleFormat,
      sampleFormat,
      ...FORMATS.map((candidate) => candidate.name).slice(0, 3),
    );
    const outcomes = new Set();
    const property = fc.asyncProperty(
      fc.array(mutation, { minLength: 1, maxLength: 3 }),
      format,
      async (mutations, forcedFormat) => {
        const bytes = Buffer.from(mutations.reduce(applyMutation, content), "latin1");
        try {
          const { sessions } = await readSample(name, bytes, {
            format: FORMATS.find((candidate) => candidate.name === forcedFormat),
          });
          for (const { streams } of sessions) compose(streams, repair(streams), null);
          outcomes.add("read");
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          outcomes.add("rejected");
        }
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 250 });
    expect(outcomes).toEqual(new Set(["read", "rejected"]));
  },
);

test("any text round-trips through a cell that is a single line and not a formula", () => {
  const unit = fc.constantFrom(..."=+-@'\"\\ \t\r\n\0a＝", "\ud83d", "\ude00");
  const property = fc.property(fc.string({ unit }), (text) => {
    const cell = Buffer.from(toCell(text)).toString();
    expect(cell).not.toMatch(/^\s*[=+\-@＝]|[\t\r\n]/);
    expect(parseCell(cell, "text")).toBe(text);
  });
  fc.assert(property, { seed: 5, numRuns: 2000 });
});
