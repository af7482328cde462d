// The rows of `keywitness export events`, which are the same in CSV and in JSON Lines.
import { z } from "zod";
import { MODIFIERS } from "../../engine/keystrokes/types.js";
import type { CellType } from "./cells.js";

export const EVENT_COLUMNS = {
  session: "text",
  user: "text",
  course: "text",
  stream: "text",
  batch: "number",
  type: "text",
  time: "number",
  code: "text",
  key: "text",
  keyCode: "number",
  repeat: "json",
  modifiers: "json",
  inputType: "text",
  position: "number",
  removed: "number",
  text: "text",
  device: "json",
  phrase: "text",
  closed: "json",
  rows: "number",
} as const satisfies Record<string, CellType>;

const idSchema = z.string().min(1);
const countSchema = z.int32().nonnegative();
/** JSON.stringify writes -0 as 0, which would change the batch's content, so -0 is exported as the string "-0". */
const timeSchema = z.union([z.number(), z.literal("-0").transform(Number)]);
const labelSchema = z.string().nullish();

const sessionFields = { session: idSchema, user: idSchema };
const batchFields = { ...sessionFields, stream: idSchema, batch: countSchema };

export const EVENT_RECORD_SCHEMA = z.discriminatedUnion("type", [
  /**
   * `text` is the final text. `rows` counts the session's rows, including this one, so that missing rows are detected.
   */
  z.object({
    type: z.literal("SESSION"),
    ...sessionFields,
    course: idSchema.optional(),
    phrase: idSchema.optional(),
    text: z.string().optional(),
    closed: z.boolean(),
    rows: countSchema,
  }),
  z.object({ type: z.literal("TEMPLATE"), ...sessionFields, text: z.string() }),
  z.object({ type: z.literal("RECORDING_UNAVAILABLE"), ...sessionFields }),
  z.object({
    type: z.literal("STREAM"),
    ...sessionFields,
    stream: idSchema,
    device: z
      .object({ userAgent: labelSchema, platform: labelSchema, keyboard: labelSchema, touch: z.boolean().nullish() })
      .optional(),
  }),
  z.object({ type: z.literal("EMPTY_BATCH"), ...batchFields }),
  z.object({
    type: z.enum(["DOWN", "UP"]),
    ...batchFields,
    time: timeSchema,
    code: z.string().optional(),
    key: z.string().optional(),
    keyCode: z.int32().optional(),
    repeat: z.boolean().optional(),
    modifiers: z.array(z.enum(MODIFIERS)).readonly().optional(),
  }),
  z.object({
    type: z.literal("EDIT"),
    ...batchFields,
    time: timeSchema,
    inputType: z.string(),
    position: countSchema,
    removed: countSchema,
    text: z.string(),
  }),
  z.object({ type: z.literal("FOCUS_LOSS"), ...batchFields, time: timeSchema }),
]);

export type WrittenRecord = z.input<typeof EVENT_RECORD_SCHEMA> & { course?: string };
export type EventRecord = z.output<typeof EVENT_RECORD_SCHEMA>;
