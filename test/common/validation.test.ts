import { z } from "zod";
import { checkCount, checkId, checkMultilineText, parseIdCursor, parseOrThrow } from "../../src/common/validation.js";

function formatThrownError(validate) {
  try {
    validate();
  } catch ({ code, message }) {
    return `${code}: ${message}`;
  }
  return "no error";
}

describe("parseOrThrow", () => {
  const schema = z.object({
    name: z.string().trim().max(3),
    mode: z.enum(["A", "B"]).optional(),
    size: z.number().positive().optional(),
  });

  test("returns the schema's output", () => {
    expect(parseOrThrow(schema, { name: " a " }, "input")).toEqual({ name: "a" });
  });

  test.each([
    [undefined, "input is missing."],
    ["typed text", "input must be of type object."],
    [{}, "input is invalid: name is missing."],
    [{ name: "typed text" }, "input is invalid: name must be at most 3 characters."],
    [{ name: "a", mode: "typed text" }, "input is invalid: mode must be A or B."],
    [{ name: "a", size: 0 }, "input is invalid: size must be above 0."],
  ])("names the parameter, and quotes no string, for %j", (value, message) => {
    expect(formatThrownError(() => parseOrThrow(schema, value, "input"))).toBe(`BAD_USER_INPUT: ${message}`);
  });
});

test.each([
  ["BAD_USER_INPUT: userId is empty.", () => checkId("userId", "")],
  ["LIMIT_EXCEEDED: userId has 513 characters; the limit is 512.", () => checkId("userId", "a".repeat(513))],
  ["BAD_USER_INPUT: userId contains a control character or an unpaired surrogate.", () => checkId("userId", "\ud83d")],
  ["BAD_USER_INPUT: note contains a NUL character.", () => checkMultilineText("note", "a\0")],
  ["BAD_USER_INPUT: first is -1; the minimum is 0.", () => checkCount("first", -1)],
  ["LIMIT_EXCEEDED: first is 11; the limit is 10.", () => checkCount("first", 11, 10)],
  ["BAD_USER_INPUT: `after` must be the `endCursor` of a page.", () => parseIdCursor("1234567890")],
])("throws %s", (expectedError, validate) => {
  expect(formatThrownError(validate)).toBe(expectedError);
});

test("accepts values at the limits, surrogate pairs, line breaks in a note, and absent IDs", () => {
  for (const id of ["a".repeat(512), "😀", null, undefined]) expect(() => checkId("userId", id)).not.toThrow();
  expect(() => checkMultilineText("note", "a\nb")).not.toThrow();
  expect(() => checkCount("first", 10, 10)).not.toThrow();
  expect(parseIdCursor("42")).toBe(42);
});
