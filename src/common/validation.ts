// Input validation. Every error message names the parameter, and none quotes a string value, which may be typed text.
import { z } from "zod";
import { ApiError } from "./errors.js";
import { LIMITS } from "./limits.js";

/** In Unicode mode, `\p{Surrogate}` matches only an unpaired surrogate. */
const UNSTORABLE_CHARACTER = /[\p{Cc}\p{Surrogate}]/u;
const SIZE_UNITS: Partial<Record<string, string>> = { string: " characters", array: " items" };

/** The default message of an issue. Like a schema's own messages, it is a predicate that follows the parameter's name. */
function describeIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return `must be of type ${issue.expected}`;
    case "invalid_value":
      return `must be ${issue.values.join(" or ")}`;
    case "too_small":
      return `must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}${SIZE_UNITS[issue.origin] ?? ""}`;
    case "too_big":
      return `must be ${issue.inclusive ? "at most" : "below"} ${issue.maximum}${SIZE_UNITS[issue.origin] ?? ""}`;
    default:
      return "has an invalid format";
  }
}

/**
 * Parses `value`, or throws an `ApiError` for the first issue: "userId is empty." for the value itself, and
 * "The login is invalid: iss is missing." for a property. The code is LIMIT_EXCEEDED for a refinement with
 * `params: { isLimit: true }`, and BAD_USER_INPUT otherwise.
 */
export function parseOrThrow<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  parameterName: string,
): z.output<Schema> {
  const result = schema.safeParse(value, { error: describeIssue });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const code = issue.code === "custom" && issue.params?.isLimit ? "LIMIT_EXCEEDED" : "BAD_USER_INPUT";
  const subject = issue.path.length > 0 ? `${parameterName} is invalid: ${issue.path.join(".")}` : parameterName;
  throw new ApiError(code, `${subject} ${issue.message}.`);
}

function describeExcess(amount: number, limit: number, unit: string): string {
  return `has ${amount} ${unit}; the limit is ${limit}`;
}

export function createStringSchema(maxLength: number): z.ZodString {
  return z.string().refine((text) => text.length <= maxLength, {
    error: ({ input }) => describeExcess(String(input).length, maxLength, "characters"),
    params: { isLimit: true },
  });
}

function describeInvalidCount(count: number, limit: number): string {
  return count < 0 ? `is ${count}; the minimum is 0` : `is ${count}; the limit is ${limit}`;
}

/** The schema form of `checkCount`. */
export function createCountSchema(limit: number): z.ZodNumber {
  const options = { error: ({ input }: { input: unknown }) => describeInvalidCount(Number(input), limit) };
  return z
    .number()
    .min(0, options)
    .refine((count) => count <= limit, { ...options, params: { isLimit: true } });
}

/** A single-line string that is stored or searched for unchanged. */
export const labelSchema = createStringSchema(LIMITS.nameLength).refine(
  (text) => !UNSTORABLE_CHARACTER.test(text),
  "contains a control character or an unpaired surrogate",
);

export const idSchema = labelSchema.min(1, "is empty");

export const multilineTextSchema = createStringSchema(LIMITS.noteLength).refine(
  (text) => !text.includes("\0"),
  "contains a NUL character",
);

/** The schema message for an `after` argument in the wrong format. */
export const INVALID_CURSOR_MESSAGE = "must be the `endCursor` of a page";

const idCursorSchema = z
  .string()
  .regex(/^\d{1,9}$/, INVALID_CURSOR_MESSAGE)
  .transform(Number);

/** Checks the size of something: `amount` and `limit` are counted in `unit`. */
export function checkLimit(parameterName: string, amount: number, limit: number, unit: string): void {
  if (amount > limit) throw new ApiError("LIMIT_EXCEEDED", `${parameterName} ${describeExcess(amount, limit, unit)}.`);
}

/** Accepts null and undefined. */
export function checkLabel(parameterName: string, text: string | null | undefined): void {
  if (text !== null && text !== undefined) parseOrThrow(labelSchema, text, parameterName);
}

/** Accepts null and undefined. */
export function checkId(parameterName: string, id: string | null | undefined): void {
  if (id !== null && id !== undefined) parseOrThrow(idSchema, id, parameterName);
}

export function checkGroupNames(parameterName: string, names: readonly string[]): void {
  checkLimit(parameterName, names.length, LIMITS.groupsPerMember, "groups");
  names.forEach((name, index) => checkId(`${parameterName}[${index}]`, name));
}

/** Checks that a count or an index is from 0 to `limit`. It builds no schema, since a list calls it for each item. */
export function checkCount(parameterName: string, count: number, limit: number = Infinity): void {
  if (count < 0 || count > limit) {
    const code = count < 0 ? "BAD_USER_INPUT" : "LIMIT_EXCEEDED";
    throw new ApiError(code, `${parameterName} ${describeInvalidCount(count, limit)}.`);
  }
}

export function checkMultilineText(parameterName: string, text: string): void {
  parseOrThrow(multilineTextSchema, text, parameterName);
}

/** Parses the `after` argument of a list whose cursor is a row ID. */
export function parseIdCursor(cursor: string): number {
  return parseOrThrow(idCursorSchema, cursor, "`after`");
}
