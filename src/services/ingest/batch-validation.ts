// These schemas check only ranges and lengths. Missing or repeated events are valid: `repair` handles them when read.
import { z } from "zod";
import { LIMITS } from "../../common/limits.js";
import {
  checkLabel,
  checkLimit,
  createCountSchema,
  createStringSchema,
  parseOrThrow,
} from "../../common/validation.js";
import type { BatchContent } from "../../engine/keystrokes/types.js";
import type { Device } from "../../store/records.js";

const INVALID_TIME_MESSAGE = `must be a number of milliseconds within ±${LIMITS.absoluteTimeMs}`;

const timeSchema = z
  .number(INVALID_TIME_MESSAGE)
  .refine((time) => Math.abs(time) <= LIMITS.absoluteTimeMs, INVALID_TIME_MESSAGE);
const keyNameSchema = createStringSchema(LIMITS.keyLength);
const textOffsetSchema = createCountSchema(LIMITS.textLength);

// These run for every item of every batch, so they are compiled.
const eventSchema = z.compile(
  z.object({ time: timeSchema, code: keyNameSchema.optional(), key: keyNameSchema.optional() }),
);
const editSchema = z.compile(
  z.object({
    time: timeSchema,
    inputType: keyNameSchema,
    text: createStringSchema(LIMITS.textLength),
    position: textOffsetSchema,
    removed: textOffsetSchema,
  }),
);

/** Throws an `ApiError` that names the first invalid field, such as `events[4].key`, without quoting a key or text. */
export function validateBatchContent({ events, edits, focusLosses }: BatchContent): void {
  checkLimit("The batch", events.length, LIMITS.eventsPerBatch, "events");
  checkLimit("The batch", edits.length + focusLosses.length, LIMITS.eventsPerBatch, "edits and focus losses");
  validateItems(eventSchema, events, "events");
  validateItems(editSchema, edits, "edits");
  focusLosses.forEach((time, index) => parseOrThrow(timeSchema, time, `focusLosses[${index}]`));
}

/** Returns a copy with only the fields that are stored. */
export function validateDevice({ userAgent, platform, keyboard, touch }: Device): Device {
  for (const [name, text] of Object.entries({ userAgent, platform, keyboard })) checkLabel(`device.${name}`, text);
  return { userAgent, platform, keyboard, touch };
}

/** Stops at the first invalid item, whereas `z.array` would build an issue for each of up to 50,000. */
function validateItems(schema: z.ZodObject, items: readonly object[], parameterName: string): void {
  const index = items.findIndex((item) => !z.validate(schema, item));
  if (index < 0) return;
  for (const [field, fieldSchema] of Object.entries(schema.shape)) {
    parseOrThrow(fieldSchema, Reflect.get(items[index], field), `${parameterName}[${index}].${field}`);
  }
}
